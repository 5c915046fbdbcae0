"""Strongly connected components, found only for the part of a graph that is asked about."""

from __future__ import annotations

from collections.abc import Callable

from analyzer.tree import Node


class Components:
    """The path-based algorithm. networkx wants the whole graph, and is slow to import."""

    def __init__(self, successors: Callable[[Node], list[Node]]) -> None:
        self._successors = successors
        self._component: dict[Node, Node] = {}

    def together(self, one: Node, other: Node) -> bool:
        """Whether `other`, which `one` has an edge to, leads back to it."""
        if one not in self._component:
            self._search(one)
        return self._component[one] is self._component.get(other)

    def _search(self, start: Node) -> None:
        depth, unplaced, bounds = {start: 0}, [start], [0]
        path = [(start, iter(self._successors(start)))]
        while path:
            node, rest = path[-1]
            following = next((each for each in rest if each not in self._component), None)
            if following is None:
                path.pop()
                if bounds[-1] == depth[node]:
                    self._component.update(dict.fromkeys(unplaced[bounds.pop() :], node))
                    del unplaced[depth[node] :]
            elif following in depth:
                while bounds[-1] > depth[following]:
                    bounds.pop()
            else:
                depth[following] = len(unplaced)
                bounds.append(len(unplaced))
                unplaced.append(following)
                path.append((following, iter(self._successors(following))))
