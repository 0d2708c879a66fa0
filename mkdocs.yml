site_name: polyblok
site_description: A fast rules engine for Blokus, with every published rule set

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.sections]

nav:
  - index.md
  - install.md
  - Tutorials:
      - library.md
      - front-ends.md
      - bots.md
      - training.md
      - arrays.md
      - c-api.md
      - benchmarks.md
  - Games:
      - rules.md
      - shuffle.md
      - variants.md
      - play.md
      - cover.md
  - Opponents:
      - arena.md
      - ratings.md
      - ladder.md
      - champion.md
  - Formats:
      - formats.md
      - records.md
      - json.md
      - gtp.md
      - check.md
      - pictures.md
  - Reference:
      - cli.md
      - api.md
      - generator.md
      - contributing.md
      - changelog.md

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
