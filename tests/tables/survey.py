"""A made-up food survey, shaped like a statistics office's: codes, subtotals and a national row."""

import numpy as np

TOWNS = [f"{name}市" for name in "青赤白黒緑紫金銀東西南北春夏秋冬山川海空"]
FOODS = ["米", "パン", "麺", "まぐろ", "さけ", "いか"]
rng = np.random.default_rng(0)
SPENDING = (rng.normal(0, 1, (20, 3)) @ rng.uniform(-300, 300, (3, 6)) + 4000).round()
SPENDING += rng.integers(0, 200, SPENDING.shape)


def survey_file():
    """Shift_JIS bytes. Without 全国, 世帯人員 and the three totals, the numbers are SPENDING."""
    lines = [
        "SURVEY,City," + ",".join(f"LB{j:02}" for j in range(10)),
        "地域コード,市,世帯人員,食料（合計）,01　穀類,米,パン,麺,02　魚介類,まぐろ,さけ,いか",
    ]
    rows = zip(["全国", *TOWNS], [SPENDING.mean(axis=0).round(), *SPENDING], strict=True)
    for i, (town, row) in enumerate(rows):
        figures = 2.5 + i % 7 / 8, row.sum(), row[:3].sum(), *row[:3], row[3:].sum(), *row[3:]
        lines.append(f"R{i:02}000,{town}," + ",".join(f"{figure:g}" for figure in figures))
    return "\r\n".join(lines).encode("cp932")
