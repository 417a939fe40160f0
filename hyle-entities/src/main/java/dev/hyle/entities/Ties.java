package dev.hyle.entities;

import java.util.Arrays;
import java.util.List;

/**
 * The connections that end at one entity. An edit costs the same however many there are: sorting waits for a reader,
 * and so does dropping those that are {@linkplain Connection#gone gone}.
 */
final class Ties {
    private static final Connection<?>[] NONE = {};

    /** Among fewer than this, looking for those that are gone costs more than their room. */
    private static final int FEW = 8;

    private Connection<?>[] all = NONE;
    private int size;
    private boolean sorted = true;

    /** At least their number, since it may count some that are gone. */
    int bound() {
        return size;
    }

    void add(Connection<?> connection) {
        if (size == all.length) {
            if (size >= FEW) {
                dropGone();
            }
            if (2 * size >= all.length) {
                all = Arrays.copyOf(all, Math.max(2, 2 * all.length));
            }
        }
        all[size++] = connection;
        sorted = size == 1;
    }

    /** Adds those that were made from their owner to a list, in any order. */
    void addOutgoing(Entity owner, List<Connection<?>> found) {
        dropGone();
        for (int i = 0; i < size; i++) {
            if (all[i].from() == owner) {
                found.add(all[i]);
            }
        }
    }

    /** Ends them all for good. */
    void sever() {
        for (int i = 0; i < size; i++) {
            all[i].sever();
        }
        all = NONE;
        size = 0;
    }

    private void dropGone() {
        int kept = 0;
        while (kept < size && !all[kept].gone) {
            kept++;
        }
        for (int i = kept; i < size; i++) {
            if (!all[i].gone) {
                all[kept++] = all[i];
            }
        }
        Arrays.fill(all, kept, size, null);
        size = kept;
    }

    /** A view in {@link Connection#ORDER}, which holds until the next edit. */
    List<Connection<?>> inOrder() {
        dropGone();
        if (!sorted) {
            Arrays.sort(all, 0, size, Connection.ORDER);
            sorted = true;
        }
        return Arrays.asList(all).subList(0, size);
    }
}
