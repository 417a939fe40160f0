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

    /** The two ends of each: at first their turns in the search, and then their vertices, the lower one ahead. */
    private int[] ends = new int[0];

    void add(Connection<?> connection, int from, int to) {
        int at = 2 * connections.size();
        if (at == ends.length) {
            ends = Arrays.copyOf(ends, Math.max(4, 2 * at));
        }
        ends[at] = from;
        ends[at + 1] = to;
        connections.add(connection);
    }

    /** The network of these entities, given the vertex of each that the search reached. */
    Network network(List<Entity> entities, int[] vertices) {
        int[] order = new int[connections.size()];
        for (int at = 0; at < 2 * order.length; at += 2) {
            int a = vertices[ends[at]];
            int b = vertices[ends[at + 1]];
            ends[at] = Math.min(a, b);
            ends[at + 1] = Math.max(a, b);
        }
        Arrays.setAll(order, e -> e);
        order = sortByEnd(sortByEnd(order, 1, vertices.length), 0, vertices.length);
        List<Connection<?>> sorted = new ArrayList<>(order.length);
        int[] from = new int[order.length];
        int[] to = new int[order.length];
        for (int e = 0; e < order.length; e++) {
            sorted.add(connections.get(order[e]));
            from[e] = ends[2 * order[e]];
            to[e] = ends[2 * order[e] + 1];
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
    private int[] sortByEnd(int[] order, int end, int vertices) {
        int[] free = new int[vertices + 1];
        for (int e : order) {
            free[ends[2 * e + end] + 1]++;
        }
        for (int v = 0; v < vertices; v++) {
            free[v + 1] += free[v];
        }
        int[] sorted = new int[order.length];
        for (int e : order) {
            sorted[free[ends[2 * e + end]]++] = e;
        }
        return sorted;
    }
}
