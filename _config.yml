title: PCA and Dimensionality Reduction
author: ""
copyright: ""

execute:
  execute_notebooks: "off" # the notebooks are stored with their outputs, which nbval checks

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

html:
  use_multitoc_numbering: false

latex:
  use_jupyterbook_latex: false

sphinx:
  local_extensions:
    dimred_book: _ext
    dimred_site: _ext
  config:
    # Jupyter Book's own list also loads scripts from other servers, and a 1 MB theme.
    extensions:
      [jupyter_book, myst_nb, sphinx_comments, sphinx_external_toc, dimred_book, dimred_site]
    include_patterns: ["chapters/*.ipynb"]
    language: en
    html_theme: dimred
    html_use_index: false
    html_domain_indices: false
    html_permalinks_icon: "#"
    myst_dmath_double_inline: true
    nb_ipywidgets_js: {}
    nb_mime_priority_overrides: [[html, application/vnd.jupyter.widget-view+json, null]]
