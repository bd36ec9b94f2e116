# The conda route. A test keeps this list in step with pyproject.toml.
name: gamecore
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget>=0.9.13
  - charset-normalizer>=3.4
  - cloudpickle>=3,<3.2
  - ipycanvas>=0.14.3,<0.15
  - ipywidgets>=8.1
  - joblib>=1.4
  - jupyterlab>=4.2
  - matplotlib-base>=3.8
  - nbconvert>=7.16.5
  - numba>=0.60,<0.69
  - numpy>=1.26
  - pandas>=2.1
  - pillow>=10.2
  - platformdirs>=4
  - pydantic>=2.7
  - python-calamine>=0.5
  - scipy
  - tqdm>=4.66
  - typing-extensions>=4.15
  - voila>=0.5.8,<0.6
  - nbval>=0.11
  - pytest
  - pip
  - pip:
      - -e .
