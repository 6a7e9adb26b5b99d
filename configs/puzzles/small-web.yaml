type: pagerank
title: A small web site (made up)
links:
  - [home, rules]
  - [home, shop]
  - [home, blog]
  - [rules, home]
  - [rules, rulebook]
  - [shop, home]
  - [blog, home]
  - [blog, rules]
  - [blog, shop]
  - [old news, blog]
