format: jb-book
root: chapters/index
defaults:
  titlesonly: false # the open page's headings show in the sidebar
parts:
  - caption: The course
    chapters:
      - file: chapters/warm-up
      - file: chapters/3-1-centering
      - file: chapters/3-2-maximum-variance
      - file: chapters/3-3-svd
      - file: chapters/3-4-choosing-the-dimension
      - file: chapters/3-5-whitening
      - file: chapters/3-6-recommendation
      - file: chapters/3-7-k-means
      - file: chapters/3-8-random-projection
      - file: chapters/own-data
  - caption: Appendices
    chapters:
      - file: chapters/a-projection-matrices
      - file: chapters/b-curse-of-dimensionality
      - file: chapters/c-pseudo-inverse
      - file: chapters/d-time-windows
      - file: chapters/e-conventions
  - caption: Review
    chapters:
      - file: chapters/summary
      - file: chapters/mock-exam
  - caption: Reference
    chapters:
      - file: chapters/notation
      - file: chapters/glossary
      - file: chapters/library
      - file: chapters/credits
      - file: chapters/further-reading
      - file: chapters/instructors
