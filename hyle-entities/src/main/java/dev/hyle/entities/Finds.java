package dev.hyle.entities;

import dev.hyle.internal.entities.graph.Graph;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The connections that a search of a network has found. Vertices are numbered in name order, so it can put them in
 * {@link Connection#ORDER} by those numbers, without visiting their ends again.
 */
final class Finds {
    private final List<Connection<?>> connections = new ArrayList<>();

    /** The first and second end of each, by the order in which the search reached them. */
    private int[] ends = new int[0];

    void add(Connection<?> connection, int first, int second) {
        int at = 2 * connections.size();
        if (at == ends.length) {
            ends = Arrays.copyOf(ends, Math.max(4, 2 * at));
        }
        ends[at] = first;
        ends[at + 1] = second;
        connections.add(connection);
    }

    /** The network of these entities, given the vertex of each that the search reached. */
    Network network(List<Entity> entities, int[] vertices) {
        int[] order = new int[connections.size()];
        Arrays.setAll(order, e -> e);
        order = sortByEnd(sortByEnd(order, 1, vertices), 0, vertices);
        List<Connection<?>> sorted = new ArrayList<>(order.length);
        int[] from = new int[order.length];
        int[] to = new int[order.length];
        for (int e = 0; e < order.length; e++) {
            sorted.add(connections.get(order[e]));
            from[e] = vertices[ends[2 * order[e]]];
            to[e] = vertices[ends[2 * order[e] + 1]];
        }
        for (int start = 0, end = 0; start < order.length; start = end) {
            while (end < order.length && from[end] == from[start] && to[end] == to[start]) {
                end++;
            }
            if (end - start > 1) {
                sorted.subList(start, end).sort(Connection.ORDER);
            }
        }
        return new Network(entities, sorted, new Graph(entities.size(), from, to));
    }

    /** A counting sort, which keeps the order of those with the same end. */
    private int[] sortByEnd(int[] order, int end, int[] vertices) {
        int[] free = new int[vertices.length + 1];
        for (int e : order) {
            free[vertices[ends[2 * e + end]] + 1]++;
        }
        for (int v = 0; v < vertices.length; v++) {
            free[v + 1] += free[v];
        }
        int[] sorted = new int[order.length];
        for (int e : order) {
            sorted[free[vertices[ends[2 * e + end]]]++] = e;
        }
        return sorted;
    }
}
