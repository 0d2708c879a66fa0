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
      - benchmarks.md
  - Games:
      - rules.md
      - shuffle.md
      - variants.md
      - play.md
      - cover.md
  - Opponents:
      - arena.md
      - ladder.md
      - champion.md
  - Formats:
      - formats.md
      - records.md
      - gtp.md
      - pictures.md
  - Reference:
      - cli.md
      - api.md
      - generator.md
      - contributing.md

validation:
  omitted_files: warn
  anchors: warn

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options:
            filters: ["!^_"]
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_if_no_docstring: true
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
