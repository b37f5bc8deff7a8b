"""From a judged display to the results and the words that a user gets."""
