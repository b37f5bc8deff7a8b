"""Worksheets for a class. The way in is `sets.worksheets`.

list    the teacher's text, as it was typed or saved
roll    the pupils' names and messages that are read from it
set     a key and a cipher text for each of them, and the pages that print those
"""
