"""pytesseract's call of the Tesseract program, on Tesseract's WebAssembly build."""
