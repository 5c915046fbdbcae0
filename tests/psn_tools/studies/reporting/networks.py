"""A made-up graph export of any size, with a few hubs as real libraries have."""

import json
from random import Random


def write_network(file, size):
    random, names, nodes = Random(size), [], []
    for number in range(size):
        parts = (("gather", "make", "put"), ("Iron", "Oak", "Copper"), ("Ore", "Planks", "Door"))
        name = "".join(map(random.choice, parts)) + str(number)
        count = random.choice([0, 1, 1, 2, 2, 3]) if names else 0
        callees = (names[int(len(names) * random.random() ** 2)] for _ in range(count))
        body = "".join(f"  await {callee}(bot);\n" for callee in callees)
        code = f"async function {name}(bot) {{\n{body}}}"
        nodes.append({"id": name, "code": code, "n_succ": 300 // (5 + number), "n_fail": 1})
        names.append(name)
    file.write_text(json.dumps({"nodes": nodes, "edges": []}))
    return file
