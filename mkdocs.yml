site_name: theorykit
site_description: Check derivations, and compute exactly, in classifier evaluation and learning theory.
use_directory_urls: false  # so that the built pages also open from disk

theme:
  name: readthedocs
  highlightjs: false  # it would come from a CDN; Pygments colours the code instead
  prev_next_buttons_location: none
extra_css: [support/manual.css]

nav:
  - Getting started: index.md
  - Verify:
      - Checking notes: notes.md
      - What is read from the text: reading.md
      - Sources and settings: sources.md
      - In CI: ci.md
      - In the editor and on a page: editor.md
      - Proving and solving: proving.md
      - Vectors and matrices: matrices.md
      - Named theorems: theorems.md
      - What is trusted: trust.md
      - Common slips: slips.md
  - Compute:
      - Confusion matrices: metrics.md
      - ROC analysis: roc.md
      - Cross-validation: cross-validation.md
      - Intervals and tests: comparing.md
      - PAC bounds: pac.md
      - PAC experiments: pac-experiments.md
      - No Free Lunch: nfl.md
  - In your project:
      - Formulas in your docs: publishing.md
      - Testing your own metrics: testing.md
  - Reference:
      - Formula syntax: formulas.md
      - Tables: tables.md
      - Commands: commands.md
      - API: api.md
      - Benchmarks: benchmarks.md
      - Architecture: architecture.md
      - Upgrading: changelog.md

exclude_docs: |
  /examples/
  /support/*
  !/support/*.css

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

hooks: [docs/support/hooks.py]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            docstring_section_style: list
            extensions: [docs/support/doctests.py]
            filters: ["!^_"]
            group_by_category: false
            heading_level: 3
            members_order: [__all__, source]
            show_attribute_values: false
            show_bases: false
            show_if_no_docstring: true
            show_root_toc_entry: false
            show_signature_annotations: true
            show_source: false

markdown_extensions:
  - theorykit  # the hooks typeset its formulas
  - pymdownx.arithmatex:
      generic: true
  - pymdownx.highlight:
      noclasses: true
      pygments_style: xcode
  - pymdownx.superfences
  - toc:
      toc_depth: 3
