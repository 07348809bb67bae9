"""A watch's judgement: whom an item is about, whether to alert, and in which words."""
