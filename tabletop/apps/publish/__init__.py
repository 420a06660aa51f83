"""Hands the pages to other people: Binder links, QR codes and the static site."""
