package dev.hyle.internal.entities.flow;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/**
 * The vertices that wait to pass their excess on. Those of one tile, which is a run of numbers, take their turn together.
 * So work stays in one place for a while, whose data fit in the cache however large the graph.
 */
final class Waiting {
    /** Brings the data of the vertices from one number up to another into the cache. */
    @FunctionalInterface
    interface Reader {
        /** Returns anything that depends on what it has read. */
        long read(int start, int end);
    }

    /** The longs in a line of the cache. */
    static final int LINE = 8;

    /** The data of up to this many vertices stay in the cache by themselves. */
    static final int CACHED = 1 << 14;

    private static final int TILE = 1 << 10;

    /** The most work in one turn of a tile. */
    private static final int TURN = 2 * TILE;

    /** With this many vertices waiting, it is quicker to read their whole tile than to wait for each part of it. */
    private static final int BUSY = 4;

    private static final int NONE = -1;

    private final IntUnaryOperator discharge;
    private final Reader reader;

    // A linked list of vertices for each tile.
    private final int[] first;
    private final int[] last;
    private final int[] next;

    /** The tiles that have any, in a circle. */
    private final int[] tiles;

    private int current;
    private int count;

    /** What has been read ahead goes here, or the JIT would drop the reads. */
    @SuppressWarnings("UnusedVariable")
    private long read;

    /** Discharging a vertex may add others, and returns a measure of its work. */
    Waiting(int vertices, IntUnaryOperator discharge, Reader reader) {
        this.discharge = discharge;
        this.reader = reader;
        first = new int[vertices / TILE + 1];
        Arrays.fill(first, NONE);
        last = new int[first.length];
        next = new int[vertices];
        tiles = new int[first.length];
    }

    boolean isEmpty() {
        return count == 0;
    }

    /** Adds a vertex that is not waiting yet. */
    void add(int v) {
        int tile = v / TILE;
        next[v] = NONE;
        if (first[tile] != NONE) {
            next[last[tile]] = v;
        } else {
            first[tile] = v;
            tiles[(current + count++) % tiles.length] = tile;
        }
        last[tile] = v;
    }

    /** Discharges vertices, among so many in all, until none waits or a budget is spent. Then none waits. */
    void work(long budget, int among) {
        while (count > 0) {
            int tile = tiles[current];
            if (budget > 0 && among > CACHED && isBusy(tile)) {
                read = reader.read(tile * TILE, Math.min(next.length, (tile + 1) * TILE));
            }
            for (long rest = Math.max(0, budget - TURN); budget > rest && first[tile] != NONE; ) {
                budget -= discharge.applyAsInt(first[tile]);
                first[tile] = next[first[tile]];
            }
            if (budget > 0 && first[tile] != NONE) {
                tiles[(current + count) % tiles.length] = tile;
            } else {
                first[tile] = NONE;
                count--;
            }
            current = (current + 1) % tiles.length;
        }
    }

    private boolean isBusy(int tile) {
        int v = first[tile];
        for (int i = 1; i < BUSY && v != NONE; i++) {
            v = next[v];
        }
        return v != NONE;
    }
}
