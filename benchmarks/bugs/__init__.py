"""Small problems with realistic bugs: how often is each found, and cut to its least size?"""
