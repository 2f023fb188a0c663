import unittest

from initials import initials


class InitialsTest(unittest.TestCase):
    def test_three_words(self):
        self.assertEqual(initials("portable network graphics"), "PNG")

    def test_extra_spaces(self):
        self.assertEqual(initials("  read   only "), "RO")
