package dev.hyle.internal.engine.compiled;

import java.util.Arrays;

/** Some cells of a slice, a bit each. Unlike a {@code BitSet}, it can be shifted, and never allocates. */
final class CellSet {
    private final int area;
    private final long[] words;

    CellSet(int area) {
        this.area = area;
        words = new long[area / Long.SIZE + 1];
    }

    void clear() {
        Arrays.fill(words, 0);
    }

    void copy(CellSet other) {
        System.arraycopy(other.words, 0, words, 0, words.length);
    }

    /** Sets the 64 cells from a multiple of 64; those past the last cell must be clear. */
    void put(int first, long bits) {
        words[first / Long.SIZE] = bits;
    }

    /** Adds the cells {@code [from, to)}, of which there is at least one. */
    void add(int from, int to) {
        int last = (to - 1) / Long.SIZE;
        long bits = -1L << from;
        for (int word = from / Long.SIZE; word < last; word++) {
            words[word] |= bits;
            bits = -1;
        }
        words[last] |= bits & (-1L >>> -to);
    }

    /** Adds another set's cells, moved by so many; those that then lie beyond the slice are dropped. */
    void add(CellSet other, int by) {
        int whole = Math.floorDiv(by, Long.SIZE);
        int part = Math.floorMod(by, Long.SIZE);
        long[] from = other.words;
        for (int i = Math.max(0, whole); i < Math.min(words.length, words.length + whole); i++) {
            words[i] |= from[i - whole] << part;
        }
        for (int i = Math.max(0, whole + 1); part != 0 && i < Math.min(words.length, words.length + whole + 1); i++) {
            words[i] |= from[i - whole - 1] >>> -part;
        }
        words[words.length - 1] &= ~(-1L << area);
    }

    void retain(CellSet other) {
        for (int i = 0; i < words.length; i++) {
            words[i] &= other.words[i];
        }
    }

    /** The first cell in {@code [from, to)} that is in the set, or {@code to}. */
    int next(int from, int to) {
        return find(from, to, 0);
    }

    /** Likewise the first that is not. */
    int nextOther(int from, int to) {
        return find(from, to, -1);
    }

    private int find(int from, int to, long flip) {
        if (from >= to) {
            return to;
        }
        int word = from >>> 6;
        int last = (to - 1) >>> 6;
        long bits = (words[word] ^ flip) & (-1L << from);
        while (bits == 0 && word < last) {
            bits = words[++word] ^ flip;
        }
        return Math.min(to, word * Long.SIZE + Long.numberOfTrailingZeros(bits));
    }
}
