package dev.hyle.entities;

import java.util.List;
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

    /** Call this at each index of a loop over the array. The methods below are used in the same way. */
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

    void behaviorsAt(List<Entity> entities, int index) {
        if (index % BATCH == 0) {
            long bits = 0;
            for (int i = index, end = Math.min(entities.size(), index + BATCH); i < end; i++) {
                List<Behavior> behaviors = entities.get(i).behaviors;
                bits |= behaviors.isEmpty() ? 0 : Double.doubleToRawLongBits(behaviors.get(0).heard);
            }
            read = bits;
        }
    }

    void at(List<Connection<?>> connections, int index) {
        if (index % BATCH == 0) {
            long bits = 0;
            for (int i = index, end = Math.min(connections.size(), index + BATCH); i < end; i++) {
                Connection<?> connection = connections.get(i);
                bits |= Double.doubleToRawLongBits(connection.link().maxRate)
                        | bitsOf(connection.from().places)
                        | bitsOf(connection.to().places);
            }
            read = bits;
        }
    }

    private static long bitsOf(Mesh.@Nullable Place<?> place) {
        return place == null ? 0 : place.vertex();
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
