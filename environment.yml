# Everything that builds, tests and lints Bindery. `./run` creates it in .env/, and leaves out the lines that end
# in "# tool" until a test, a linter or a benchmark needs them, and those in "# cad" until a STEP, IGES or IFC file does.
name: bindery
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Tool chain
  - gxx_linux-64=15.2.0
  - sysroot_linux-64=2.28
  - cmake=4.4.4
  - ninja=1.13.2
  - mold=2.40.4
  - ccache=4.14 # tool
  # Vulkan, and a driver for machines without a GPU
  - libvulkan-loader=1.4.357.0
  - mesa-lavapipe=26.2.3
  # Libraries
  - cli11=2.7.2
  - glm=1.0.3
  - fmt=12.2.0
  - rapidjson=1.1.0.post20250205
  - fast_float=8.1.0
  - libpng=1.6.59
  - zlib=1.3.2
  - libdeflate=1.25
  - libjpeg-turbo=3.2.0
  - meshoptimizer=1.0.1
  - draco=1.5.7
  - libwebp=1.6.0
  - libavif=1.4.1
  - giflib=6.1.3
  - miniz=3.1.1
  - openexr=3.4.15
  - zstd=1.5.7
  - tbb-devel=2023.1.0
  - freetype=2.14.3
  - harfbuzz=14.6.0
  - font-ttf-noto-emoji=2.034
  - emoji=2.15.0 # the names of emoji, read during the build
  - openimagedenoise=2.5.1 # the weights of the denoiser, read during the build
  - gtest=1.18.0
  # Importers, which are programs of their own
  - assimp=6.0.5
  - pugixml=1.15
  - occt=7.9.3=novtk* # cad
  - ifcopenshell=0.8.4 # cad
  # Windows
  - glfw=3.5.1
  - imgui=1.92.8
  - font-ttf-ibm-plex-sans=1.1.0
  # The Python module and the packages
  - nanobind=2.12.0
  - patchelf=0.19.2
  - libegl=1.7.0
  - scikit-build-core=1.1.1 # tool
  # Linters and test tools
  - clang-tools=22.1.0 # tool
  - clang-22=22.1.0 # tool
  - nodejs=24.16.0 # tool
  - pillow=12.3.0 # tool
  - ruff=0.16.9 # tool
  - mypy=1.20.0 # tool
  - shellcheck=0.11.0 # tool
  - xorg-xvfb-server=21.1.24 # tool
  - python-xlib=0.33 # tool
  - ffmpeg=8.1.1 # tool
  # WebGPU, which comes in a wheel
  - python=3.13.16
  - numpy=2.5.4
  - pip=26.2.1
  - pip:
      - opencv-python-headless==4.14.0.94 # tool
      - pycocotools==2.0.11 # tool
      - wgpu==0.33.0 # carries wgpu-native 29.0.1.1 and its headers
