# The title in _config.yml and the captions in _toc.yml, for the Japanese edition.
PCA and Dimensionality Reduction: 主成分分析と次元削減
The course: 本編
Appendices: 付録
Review: 復習
Reference: 資料
