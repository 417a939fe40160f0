package dev.hyle.entities;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A name and a set of behaviors. It can be built and read outside any world.
 *
 * <p>Behaviors that are added or removed while the entity's world ticks come and go when that tick ends. Lookups
 * take a class or a module, find disabled behaviors too, and go by the order in which behaviors were added.
 */
public final class Entity {
    static final Comparator<Entity> BY_NAME = Comparator.comparing(Entity::name);

    final List<Behavior> behaviors = new ArrayList<>(2);
    final Ties connections = new Ties();

    @Nullable
    World world;

    /** The world that it will be in once the edits of this tick are made. */
    @Nullable
    World claimant;

    /** The first of its places in the networks of its world. */
    Mesh.@Nullable Place<?> places;

    private @Nullable Entity room;
    private @Nullable Set<Entity> occupants;

    // Its body is worked out from the behaviors, and holds until one of its parts changes.
    private @Nullable Body body;
    private boolean bodyIsKnown;

    private final String name;

    /** The behaviors that it will have once the edits of this tick are made. */
    private final List<Behavior> claimed = new ArrayList<>(2);

    private Entity(String name) {
        this.name = Checks.name(name, "an entity");
    }

    public static Entity of(String name, Behavior... behaviors) {
        return new Entity(name).add(behaviors);
    }

    public String name() {
        return name;
    }

    public Optional<World> world() {
        return Optional.ofNullable(world);
    }

    /**
     * Adds behaviors and returns this entity.
     *
     * @throws IllegalArgumentException if one belongs to an entity already; then none is added
     */
    public Entity add(Behavior... added) {
        List<Behavior> all = List.of(added);
        for (int i = 0; i < all.size(); i++) {
            Behavior behavior = all.get(i);
            if (behavior.claimant != null || all.subList(0, i).contains(behavior)) {
                throw new IllegalArgumentException(behavior + " is in use already; each behavior has one entity");
            }
            if (claimant != null) {
                claimant.admit(behavior, this);
            }
        }
        for (Behavior behavior : all) {
            behavior.claimant = this;
            claimed.add(behavior);
            Runnable join = () -> edit(() -> attach(behavior));
            // One that another entity is about to give up must wait for that.
            behavior.edit(join);
        }
        return this;
    }

    private void attach(Behavior behavior) {
        behavior.entity = this;
        behaviors.add(behavior);
        if (world != null) {
            world.enter(behavior);
        }
    }

    /** Removes a behavior, with its contents, and says whether this entity had it. */
    public boolean remove(Behavior behavior) {
        if (behavior.claimant != this) {
            return false;
        }
        behavior.claimant = null;
        claimed.remove(behavior);
        edit(() -> {
            if (world != null) {
                world.leave(behavior);
            }
            behaviors.remove(behavior);
            behavior.entity = null;
        });
        return true;
    }

    public List<Behavior> behaviors() {
        return List.copyOf(behaviors);
    }

    public <T> List<T> all(Class<T> type) {
        return behaviors.stream().filter(type::isInstance).map(type::cast).toList();
    }

    public <T> Optional<T> find(Class<T> type) {
        return all(type).stream().findFirst();
    }

    public <T> Optional<T> find(Class<T> type, Resource<?> resource) {
        return all(type).stream().filter(found -> concerns(found, resource)).findFirst();
    }

    /**
     * The first behavior of a class or module.
     *
     * @throws NoSuchElementException if there is none
     */
    public <T> T get(Class<T> type) {
        return find(type).orElseThrow(() -> lacks(type.getSimpleName()));
    }

    /**
     * The first behavior of a class or module that concerns a resource.
     *
     * @throws NoSuchElementException if there is none
     */
    public <T> T get(Class<T> type, Resource<?> resource) {
        return find(type, resource).orElseThrow(() -> lacks(type.getSimpleName() + " of " + resource));
    }

    /** Short for {@code get(ResourceConsumer.class, resource)}, and fully typed. */
    @SuppressWarnings("unchecked") // The token has been matched.
    public <Q extends Quantity<Q>> ResourceConsumer<Q> consumer(Resource<Q> resource) {
        return get(ResourceConsumer.class, resource);
    }

    /** Short for {@code get(ResourceSource.class, resource)}, and fully typed. */
    @SuppressWarnings("unchecked") // The token has been matched.
    public <Q extends Quantity<Q>> ResourceSource<Q> source(Resource<Q> resource) {
        return get(ResourceSource.class, resource);
    }

    /** Short for {@code get(ResourceStore.class, resource)}, and fully typed. */
    @SuppressWarnings("unchecked") // The token has been matched.
    public <Q extends Quantity<Q>> ResourceStore<Q> store(Resource<Q> resource) {
        return get(ResourceStore.class, resource);
    }

    /** Short for {@code get(AtmosphereContainer.class)}. */
    public AtmosphereContainer air() {
        return get(AtmosphereContainer.class);
    }

    private NoSuchElementException lacks(String what) {
        String has = behaviors.stream()
                .map(behavior -> behavior.toString().replace(" of `" + name + "`", ""))
                .collect(Collectors.joining(", "));
        return new NoSuchElementException(
                "`" + name + "` has no " + what + "; it has " + (has.isEmpty() ? "no behaviors" : has));
    }

    static boolean concerns(Object behavior, Resource<?> resource) {
        return behavior instanceof ResourceModule<?> module && module.resource().equals(resource);
    }

    /** The present value of a stat, or nothing if no enabled behavior gives it. */
    public <V> Optional<V> stat(Stat<V> stat) {
        double si = read(stat);
        return Double.isNaN(si) ? Optional.empty() : Optional.of(stat.value(si));
    }

    /** A stat in SI units, or NaN. */
    double read(Stat<?> stat) {
        double own = readOwn(stat);
        if (!Double.isNaN(own) || world == null) {
            return own;
        }
        List<Entity> hosts = List.of();
        if (stat.equals(Stat.TEMPERATURE)) {
            hosts = world.thermal().hosts(this);
        } else if (stat.equals(Stat.PRESSURE) || stat.isPartialPressure()) {
            hosts = world.atmosphere().hosts(this);
        }
        return hosts.isEmpty() ? Double.NaN : hosts.get(0).readOwn(stat);
    }

    private double readOwn(Stat<?> stat) {
        double stored = Double.NaN;
        for (Behavior behavior : behaviors) {
            if (behavior.enabled && behavior instanceof Gauge gauge) {
                OptionalDouble value = gauge.read(stat);
                if (value.isPresent()) {
                    double si = value.getAsDouble();
                    return Double.isFinite(si) ? si : Checks.finite(si, "the " + stat + " that " + behavior + " gives");
                }
            }
            if (behavior.enabled
                    && behavior instanceof Holder<?> holder
                    && isStore(behavior)
                    && stat.isStoreOf(holder.resource())) {
                stored = (Double.isNaN(stored) ? 0 : stored) + Behavior.stored(holder);
            }
        }
        return stored;
    }

    static boolean isStore(Object behavior) {
        return behavior instanceof Source<?> && behavior instanceof Sink<?>;
    }

    /** The room that it is in. */
    public Optional<Entity> room() {
        return Optional.ofNullable(room);
    }

    /** Puts it in a room at once, and returns this entity. To walk there instead, see {@link Mobility}. */
    public Entity placeIn(Entity room) {
        if (room == this) {
            throw new IllegalArgumentException("`" + name + "` cannot be in itself");
        }
        if (claimant != null && room.claimant != null && claimant != room.claimant) {
            throw new IllegalArgumentException("`" + name + "` and `" + room + "` are in different worlds");
        }
        leaveRoom();
        this.room = room;
        room.occupants = room.occupants == null ? new HashSet<>() : room.occupants;
        room.occupants.add(this);
        return this;
    }

    /** Takes it out of its room at once, into no room at all. */
    public void leaveRoom() {
        if (room != null && room.occupants != null) {
            room.occupants.remove(this);
        }
        room = null;
    }

    /** The entities of a world that are in it, in name order. */
    List<Entity> occupantsIn(World where) {
        return occupants == null
                ? List.of()
                : occupants.stream()
                        .filter(occupant -> occupant.world == where)
                        .sorted(BY_NAME)
                        .toList();
    }

    /** While it is in a world, its body, if it has one. */
    @Nullable
    Body body() {
        if (!bodyIsKnown) {
            body = Body.of(this);
            bodyIsKnown = true;
        }
        return body;
    }

    void forgetBody() {
        bodyIsKnown = false;
        body = null;
    }

    /** Its room, unless that has yet to be added to the same world. */
    @Nullable
    Entity presentRoom() {
        return room != null && room.world == world ? room : null;
    }

    boolean willHaveNode(Resource<?> resource) {
        for (Behavior behavior : claimed) {
            if (behavior instanceof NetworkNode<?> && concerns(behavior, resource)) {
                return true;
            }
        }
        return false;
    }

    boolean hasEnabledNode(Resource<?> resource) {
        for (Behavior behavior : behaviors) {
            if (behavior.enabled && behavior instanceof NetworkNode<?> && concerns(behavior, resource)) {
                return true;
            }
        }
        return false;
    }

    void edit(Runnable change) {
        if (world == null) {
            change.run();
        } else {
            world.edit(change);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
