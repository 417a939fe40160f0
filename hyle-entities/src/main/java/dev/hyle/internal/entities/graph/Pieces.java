package dev.hyle.internal.entities.graph;

/**
 * Finds the pieces of a graph that hang together, by union and find. In the caller's array, each vertex points to a
 * lower one of its piece, or if it knows none to itself.
 */
public final class Pieces {
    private Pieces() {}

    /** The lowest vertex of a vertex's piece. */
    public static int lowest(int[] lower, int v) {
        while (lower[v] != v) {
            lower[v] = lower[lower[v]];
            v = lower[v];
        }
        return v;
    }

    /** Makes one piece of those of two vertices, and returns its lowest vertex. */
    public static int join(int[] lower, int v, int w) {
        int ours = lowest(lower, v);
        int theirs = lowest(lower, w);
        int least = Math.min(ours, theirs);
        lower[Math.max(ours, theirs)] = least;
        return least;
    }
}
