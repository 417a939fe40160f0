package dev.hyle.entities;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who takes part in what, in name order. Each list is made on demand, and hears only of the edits that concern it. */
final class Roster {
    /** The behaviors of a class or module, and if it names a resource, only those that concern it. */
    private record Kind(Class<?> type, @Nullable Resource<?> resource) {
        static Kind of(Behavior behavior) {
            return new Kind(
                    behavior.getClass(), behavior instanceof ResourceModule<?> module ? module.resource() : null);
        }

        boolean includes(Behavior behavior) {
            return type.isInstance(behavior) && (resource == null || Entity.concerns(behavior, resource));
        }

        boolean includes(Kind other) {
            return type.isAssignableFrom(other.type) && (resource == null || resource.equals(other.resource));
        }
    }

    private final World world;
    private final Map<Kind, Listing<?>> listings = new HashMap<>();

    /** For the very class and resource of each behavior that the world has had, the lists that it belongs in. */
    private final Map<Kind, List<Listing<?>>> concerned = new HashMap<>();

    private final Listing<ProcessRun> runs;
    private @Nullable Processes processes;
    private @Nullable List<Connection<?>> connections;

    Roster(World world) {
        this.world = world;
        runs = new Listing<>(world, ProcessRun.collector(world));
    }

    <T> List<T> enabled(Class<T> type) {
        return enabled(type, null);
    }

    @SuppressWarnings("unchecked") // Each list is kept under the type of its elements.
    <T> List<T> enabled(Class<T> type, @Nullable Resource<?> resource) {
        return (List<T>)
                listings.computeIfAbsent(new Kind(type, resource), this::list).items();
    }

    private Listing<Behavior> list(Kind wanted) {
        Listing<Behavior> listing = new Listing<>(world, (entity, found) -> {
            for (Behavior behavior : entity.behaviors) {
                if (behavior.enabled && wanted.includes(behavior)) {
                    found.add(behavior);
                }
            }
        });
        concerned.forEach((kind, its) -> {
            if (wanted.includes(kind)) {
                its.add(listing);
                listing.touchAll();
            }
        });
        return listing;
    }

    @SuppressWarnings("unchecked") // The token has been matched.
    <Q extends Quantity<Q>> List<Source<Q>> sources(Resource<Q> resource) {
        return (List<Source<Q>>) (List<?>) enabled(Source.class, resource);
    }

    @SuppressWarnings("unchecked") // The token has been matched.
    <Q extends Quantity<Q>> List<Sink<Q>> sinks(Resource<Q> resource) {
        return (List<Sink<Q>>) (List<?>) enabled(Sink.class, resource);
    }

    Processes processes() {
        if (processes == null) {
            processes = new Processes(runs.items(), world.members, world.pace);
        }
        return processes;
    }

    List<Connection<?>> connections() {
        if (connections == null) {
            List<Connection<?>> all = new ArrayList<>();
            for (Entity entity : world.entities()) {
                for (Connection<?> connection : entity.connections.inOrder()) {
                    if (connection.first() == entity) {
                        all.add(connection);
                    }
                }
            }
            connections = Collections.unmodifiableList(all);
        }
        return connections;
    }

    void changed(Behavior behavior) {
        for (Listing<?> listing : concerned.computeIfAbsent(Kind.of(behavior), this::listingsWith)) {
            listing.touch(behavior.entity());
        }
    }

    private List<Listing<?>> listingsWith(Kind kind) {
        List<Listing<?>> found = new ArrayList<>();
        listings.forEach((wanted, listing) -> {
            if (wanted.includes(kind)) {
                found.add(listing);
            }
        });
        return found;
    }

    /** A member has joined or left a process. Switching it on or off does neither. */
    void regrouped(ProcessMember<?> member) {
        runs.touch(member.entity());
        processes = null;
    }

    void connectionsChanged() {
        connections = null;
    }
}
