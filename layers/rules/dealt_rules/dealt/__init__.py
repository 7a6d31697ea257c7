"""Dealt, the game of dare cards. Numbers such as D14 name the rules in docs/dealt.md."""
