site_name: polyblok
site_description: A fast rules engine for Blokus, with every published rule set

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]

nav:
  - First steps:
      - index.md
      - install.md
      - library.md
      - play.md
      - cover.md
  - Guides:
      - front-ends.md
      - web.md
      - pictures.md
      - shuffle.md
      - variants.md
      - records.md
      - bots.md
      - arena.md
      - ratings.md
      - champion.md
      - ladder.md
      - training.md
      - check.md
      - gtp.md
      - c-api.md
  - Reference:
      - rules.md
      - cli.md
      - api.md
      - json.md
      - formats.md
      - arrays.md
      - benchmarks.md
      - changelog.md
  - Internals:
      - generator.md
      - contributing.md

validation:
  omitted_files: warn
  anchors: warn
  absolute_links: warn
  unrecognized_links: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3
