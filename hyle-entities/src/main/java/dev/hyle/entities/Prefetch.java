package dev.hyle.entities;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Brings the objects that a loop is coming to into the cache. The behaviors of a large world lie scattered, and a loop
 * that works on each waits for them one at a time. One that only reads them waits for many at once.
 */
final class Prefetch {
    private static final int BATCH = 128;

    /** What has been read goes here, or the JIT would drop the reads. */
    @SuppressWarnings("UnusedVariable")
    private long read;

    /** Call this at each index of a loop over the array. */
    void at(@Nullable Behavior[] behaviors, int index) {
        if (index % BATCH == 0) {
            long bits = 0;
            for (int i = index, end = Math.min(behaviors.length, index + BATCH); i < end; i++) {
                Behavior behavior = behaviors[i];
                bits |= behavior == null ? 0 : Double.doubleToRawLongBits(behavior.heard);
            }
            read = bits;
        }
    }

    /** Reads the entities of some items from an index on, their connections and their neighbors. Returns where it stopped. */
    <T> int neighborhoods(List<T> items, int index, Function<T, Entity> entityOf) {
        int end = Math.min(items.size(), index + BATCH);
        long bits = 0;
        for (int i = index; i < end; i++) {
            Entity entity = entityOf.apply(items.get(i));
            for (int k = 0; k < Math.min(BATCH, entity.connections.bound()); k++) {
                Connection<?> connection = entity.connections.get(k);
                Entity other = connection.across(entity);
                bits |= Double.doubleToRawLongBits(connection.link().maxRate)
                        | other.behaviors.size()
                        | other.connections.bound();
            }
        }
        read = bits;
        return end;
    }

    void at(@Nullable Body[] bodies, int index) {
        if (index % BATCH == 0) {
            long bits = 0;
            for (int i = index, end = Math.min(bodies.length, index + BATCH); i < end; i++) {
                Body body = bodies[i];
                bits |= body == null ? 0 : body.masses.length | bitsOf(body.contained);
            }
            read = bits;
        }
    }

    void at(@Nullable Air[] airs, int index) {
        if (index % BATCH == 0) {
            long bits = 0;
            for (int i = index, end = Math.min(airs.length, index + BATCH); i < end; i++) {
                bits |= bitsOf(airs[i]);
            }
            read = bits;
        }
    }

    private static long bitsOf(@Nullable Air air) {
        return air == null ? 0 : air.amounts.length + air.gases.size();
    }
}
