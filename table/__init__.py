"""One evening at one table: its book, its storage, the referee, and the threads around them."""
