"""Xu Xing and Wang Houfeng's model, formula by formula."""
