"""Builds search.pyx against the installed polyblok. In this folder, with Cython and setuptools installed:

python setup.py build_ext --inplace
python compare.py
"""

from Cython.Build import cythonize
from setuptools import Extension, setup

import polyblok

search = Extension("search", ["search.pyx"], include_dirs=[polyblok.get_include()])
setup(ext_modules=cythonize(search, include_path=[polyblok.get_include()], build_dir="build"))
