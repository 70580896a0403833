# The instructor's environment. Students get their own in each handout.
name: kernel-course
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.15
  - pip
  - pip:
      - --constraint constraints.txt
      - --editable .[dev]
