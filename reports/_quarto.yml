project:
  type: website
  render: ["*.qmd", "boards/*.qmd", "islands/*.qmd", "exchanges/*.qmd", "positions/*.qmd"]

website:
  title: boardmath
  search: false
  navbar:
    background: "#12304f"
    foreground: white
    left:
      - text: Play
        menu:
          - {text: Against the computer, href: play.qmd}
          - {text: Review a game, href: review.qmd}
          - {text: Find the move, href: practice.qmd}
      - {text: Your game, href: analysis.qmd}
      - text: Monopoly
        menu:
          - {text: Which group to go for, href: monopoly.qmd}
          - {text: What to build, href: planner.qmd}
          - {text: Jail and what wins, href: win-chances.qmd}
          - {text: Fair trades, href: trades.qmd}
          - {text: Games that never end, href: games.qmd}
          - {text: Other editions and rules, href: editions.qmd}
      - text: Catan
        menu:
          - {text: Tonight's island, href: island.qmd}
          - {text: What wins, href: catan-games.qmd}
          - {text: The robber and fair boards, href: catan.qmd}
      - {text: Wheeler-Dealer, href: wheeler-dealer.qmd}
      - {text: Puzzles, href: puzzles.qmd}
      - {text: Boards, href: boards.qmd}
      - text: The data
        menu:
          - {text: Ask it with SQL, href: sql.qmd}
          - {text: Downloads and citing, href: downloads.qmd}
          - {text: Checked against, href: checked-against.qmd}
          - {text: Data quality, href: data-quality.qmd}
          - {text: Dictionary, href: dictionary.qmd}
          - {text: SQL cookbook, href: cookbook.qmd}
    right:
      - {text: Search, href: search.qmd}
  page-footer:
    center: >-
      Figures by boardmath, under CC BY 4.0.
      Monopoly, Catan and Wheeler-Dealer are names that belong to their owners, who have no part in this site.

format:
  html:
    # No Bootswatch theme and no MathJax: both load from other sites.
    theme: [default, theme.scss, tools.scss, tables.scss, play.scss]
    html-math-method: mathml
    # The pages have no footnotes, citations or highlighted code, and render sooner without them.
    minimal: true
    anchor-sections: true
    toc: true
    toc-depth: 2
    link-external-newwindow: false
    grid: {body-width: 860px}
    lang: en
    include-in-header:
      text: |
        <link rel="icon" href="data:,">
        <script defer src="/assets/modules.js"></script>
