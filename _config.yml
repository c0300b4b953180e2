title: Measuring link prediction
author: the lplib authors
copyright: "2026"
only_build_toc_files: true
logo: book/_static/logo.svg

# Set this, say to https://github.com/OWNER/NAME, and the downloaded notebooks install lplib from
# there. On GitHub, each chapter also gets a Colab button and a link to its source.
repository:
  url: ""

html:
  favicon: book/_static/logo.svg
  # Where the site is published, if it is. Re-run chapters link to it, and downloaded
  # notebooks install lplib from it.
  baseurl: ""

# `lplib book` executes the chapters with papermill, and passes Jupyter Book the results.
execute:
  execute_notebooks: "off"

bibtex_bibfiles: [book/references.bib]

parse:
  myst_enable_extensions: [amsmath, colon_fence, deflist, dollarmath]

sphinx:
  local_extensions: {booksite: book/_ext}
  config:
    # In full, to leave out Jupyter Book's sphinx_thebe, whose script fails on every page.
    extensions:
      - sphinx_togglebutton
      - sphinx_copybutton
      - myst_nb
      - jupyter_book
      - sphinx_comments
      - sphinx_external_toc
      - sphinx_design
      - sphinx_book_theme
      - sphinxcontrib.bibtex
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - sphinx_proof
      - sphinx-mathjax-offline
      - booksite
    bibtex_reference_style: author_year
    bibtex_default_style: plain
    autodoc_member_order: bysource
    autodoc_typehints: none
    napoleon_use_param: false
    napoleon_use_rtype: false
    numfig_format: {figure: Figure %s, table: Table %s}
    html_context: {default_mode: auto}
    html_copy_source: false
    html_domain_indices: false
    html_static_path: [book/_static]
    html_css_files: [book.css]
    html_js_files: [[book.js, {defer: defer}]]
    html_theme_options:
      home_page_in_toc: true
      navbar_persistent: []
      use_download_button: false
      use_fullscreen_button: false
      logo: {text: Measuring link prediction, alt_text: ""}
      pygments_light_style: github-light-colorblind
      pygments_dark_style: github-dark-colorblind
    nb_merge_streams: true
    nb_render_markdown_format: myst
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
