project:
  type: website
  render: ["*.qmd", "boards/*.qmd", "islands/*.qmd", "exchanges/*.qmd", "positions/*.qmd"]
  resources: ["assets/**", "downloads/**"]

website:
  title: boardmath
  search: {type: overlay}
  navbar:
    background: "#12304f"
    foreground: white
    left:
      - text: Monopoly
        menu:
          - {text: Odds and earnings, href: monopoly.qmd}
          - {text: Build planner, href: planner.qmd}
          - {text: Editions and sweeps, href: editions.qmd}
          - {text: Whole games, href: games.qmd}
          - {text: What wins, href: win-chances.qmd}
          - {text: Trades, href: trades.qmd}
      - {text: Catan, href: catan.qmd}
      - {text: Wheeler-Dealer, href: wheeler-dealer.qmd}
      - {text: Puzzles, href: puzzles.qmd}
      - {text: Boards, href: boards.qmd}
      - text: The data
        menu:
          - {text: Checked against, href: checked-against.qmd}
          - {text: Data quality, href: data-quality.qmd}
          - {text: Dictionary and downloads, href: dictionary.qmd}
          - {text: SQL cookbook, href: cookbook.qmd}
  page-footer:
    center: >-
      Figures by boardmath, under CC BY 4.0.
      Monopoly, Catan and Wheeler-Dealer are names that belong to their owners, who have no part in this site.

format:
  html:
    # No Bootswatch theme and no MathJax: both load from other sites.
    theme: [default, theme.scss]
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
        <script defer src="/assets/vega.js"></script>
        <script defer src="/assets/site.js"></script>
