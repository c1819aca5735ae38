"""The pictures of a document, each as SVG that needs no style sheet."""
