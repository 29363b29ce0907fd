"""PDF files: PDFium renders their pages (`render`, `document`), and pikepdf adds to them (`layers`)."""
