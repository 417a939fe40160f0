package dev.hyle.internal.entities.diffusion;

import dev.hyle.internal.entities.graph.Graph;
import java.util.Arrays;

/** The weighted graph that an {@link Elimination} has yet to take apart, with its vertices queued by degree. */
final class Remainder {
    private static final int END = -1;

    private final Graph graph;

    // The arcs out of a vertex lie side by side, from its first place up to its end, with room up to its limit. Those
    // that lead to a vertex that has been taken stay until their room is needed.
    private final int[] first;
    private final int[] end;
    private final int[] limit;
    private int[] head;
    private double[] weight;
    private int places;
    private final boolean[] taken;

    // For each degree, a doubly linked list of vertices. Edges with the same ends count one by one.
    private final int[] degree;
    private final int[] queuedAt;
    private final int[] firstOfDegree;
    private final int[] next;
    private final int[] previous;
    private int least;

    Remainder(Graph graph) {
        this.graph = graph;
        int vertices = graph.vertices();
        first = new int[vertices];
        end = new int[vertices];
        limit = new int[vertices];
        head = new int[2 * graph.arcs()];
        weight = new double[head.length];
        taken = new boolean[vertices];
        degree = new int[vertices];
        queuedAt = new int[vertices];
        firstOfDegree = new int[vertices + 1];
        next = new int[vertices];
        previous = new int[vertices];
    }

    /** Starts again with the whole graph, whose edges have these weights. */
    void restore(double[] weights) {
        places = 0;
        least = 0;
        Arrays.fill(taken, false);
        Arrays.fill(queuedAt, END);
        Arrays.fill(firstOfDegree, END);
        for (int v = 0; v < first.length; v++) {
            int arcs = graph.firstArc(v + 1) - graph.firstArc(v);
            first[v] = end[v] = places;
            limit[v] = places += arcs + arcs / 2;
            degree[v] = 0;
            for (int arc = graph.firstArc(v); arc < graph.firstArc(v + 1); arc++) {
                addArc(v, graph.head(arc), weights[graph.edge(arc)]);
            }
        }
        for (int v = first.length - 1; v >= 0; v--) {
            requeue(v);
        }
    }

    void join(int a, int b, double edgeWeight) {
        addArc(a, b, edgeWeight);
        addArc(b, a, edgeWeight);
    }

    /** One that weighs nothing is left out. */
    private void addArc(int from, int to, double arcWeight) {
        if (arcWeight > 0) {
            if (end[from] == limit[from]) {
                makeRoom(from);
            }
            head[end[from]] = to;
            weight[end[from]++] = arcWeight;
            degree[from]++;
        }
    }

    /** Drops a vertex's dead arcs, and if that frees less than a quarter of its room, moves the rest to a larger one. */
    private void makeRoom(int v) {
        int start = first[v];
        if (4 * degree[v] >= 3 * (limit[v] - start)) {
            first[v] = places;
            limit[v] = places += 2 * degree[v];
            if (places > head.length) {
                head = Arrays.copyOf(head, places + places / 2);
                weight = Arrays.copyOf(weight, head.length);
            }
        }
        int kept = first[v];
        for (int arc = start; arc < end[v]; arc++) {
            head[kept] = head[arc];
            weight[kept] = weight[arc];
            kept += taken[head[arc]] ? 0 : 1;
        }
        end[v] = kept;
    }

    int firstArc(int vertex) {
        return first[vertex];
    }

    int endArc(int vertex) {
        return end[vertex];
    }

    int head(int arc) {
        return head[arc];
    }

    /** Cuts an arc out of a vertex that has been taken, and returns its weight, or 0 if its head was taken before. */
    double cut(int arc) {
        if (taken[head[arc]]) {
            return 0;
        }
        degree[head[arc]]--;
        return weight[arc];
    }

    /** Queues a vertex by the degree that it has now. */
    void requeue(int v) {
        if (queuedAt[v] != END) {
            unqueue(v);
        }
        int at = Math.min(degree[v], degree.length);
        queuedAt[v] = at;
        previous[v] = END;
        next[v] = firstOfDegree[at];
        if (next[v] != END) {
            previous[next[v]] = v;
        }
        firstOfDegree[at] = v;
        least = Math.min(least, at);
    }

    int takeLeastJoined() {
        while (firstOfDegree[least] == END) {
            least++;
        }
        int v = firstOfDegree[least];
        unqueue(v);
        taken[v] = true;
        return v;
    }

    private void unqueue(int v) {
        if (previous[v] == END) {
            firstOfDegree[queuedAt[v]] = next[v];
        } else {
            next[previous[v]] = next[v];
        }
        if (next[v] != END) {
            previous[next[v]] = previous[v];
        }
    }
}
