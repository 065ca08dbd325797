- id: theorykit-check
  name: theorykit check
  description: Check the formulas in Markdown, LaTeX, reStructuredText and notebooks.
  entry: theorykit check
  language: python
  files: '(?i)\.(md|markdown|mdx|qmd|rmd|myst|tex|ltx|rst|ipynb)$'
  require_serial: true
