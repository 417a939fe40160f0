package dev.hyle.internal.engine.compiled;

import java.util.Arrays;

/** Sorts the sources of a shuffled phase by their hashes. They are added in order of position, which settles ties. */
final class TurnOrder {
    private static final int DIGIT = 11;

    /** Below this, clearing the counts of a radix sort costs more than comparing. */
    private static final int FEW = 256;

    private long[] turns = new long[FEW];
    private long[] spare = new long[0];
    private int[] counts = new int[0];
    private int size;

    void keepFirst(int count) {
        size = count;
    }

    void move(int from, int to) {
        turns[to] = turns[from];
    }

    void add(int hash, int position) {
        if (size == turns.length) {
            turns = Arrays.copyOf(turns, (int) Math.min(Integer.MAX_VALUE - 8, 3L * size / 2));
        }
        turns[size++] = (Integer.toUnsignedLong(hash) << 31) | position;
    }

    int size() {
        return size;
    }

    int position(int turn) {
        return (int) (turns[turn] & Integer.MAX_VALUE);
    }

    void sort() {
        if (size <= FEW) {
            Arrays.sort(turns, 0, size);
            return;
        }
        if (spare.length < size) {
            spare = new long[turns.length];
            counts = new int[1 << DIGIT];
        }
        // Hashes are uniform, so their leading digits leave few turns out of order, and those near their places.
        int digits = size < 1 << (2 * DIGIT) ? 2 : 3;
        for (int shift = 63 - digits * DIGIT; shift < 63; shift += DIGIT) {
            distribute(shift);
        }
        for (int i = 1; i < size; i++) {
            long turn = turns[i];
            int at = i;
            for (; at > 0 && turns[at - 1] > turn; at--) {
                turns[at] = turns[at - 1];
            }
            turns[at] = turn;
        }
    }

    /** One stable pass of a radix sort. */
    private void distribute(int shift) {
        long[] from = turns;
        long[] to = spare;
        int mask = (1 << DIGIT) - 1;
        Arrays.fill(counts, 0);
        for (int i = 0; i < size; i++) {
            counts[(int) (from[i] >>> shift) & mask]++;
        }
        int start = 0;
        for (int digit = 0; digit <= mask; digit++) {
            start += counts[digit];
            counts[digit] = start - counts[digit];
        }
        for (int i = 0; i < size; i++) {
            to[counts[(int) (from[i] >>> shift) & mask]++] = from[i];
        }
        turns = to;
        spare = from;
    }
}
