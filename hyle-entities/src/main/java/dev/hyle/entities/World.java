package dev.hyle.entities;

import dev.hyle.Simulation;
import dev.hyle.internal.entities.format.WorldFile;
import dev.hyle.internal.files.WholeFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Entities, the connections between them, and the clock that runs them. Use it from one thread at a time.
 *
 * <p>An <b>edit</b> adds, removes, enables, disables, opens or closes something. Between ticks it takes effect at
 * once. During a tick it is checked at once, and takes effect when the tick ends, in the order of asking; so every
 * stage of a tick sees the same entities, behaviors and connections. Lists are in name order, and never change once
 * they have been returned.
 */
public final class World {
    final Directory entities = new Directory();
    final Books books = new Books();
    final Members members = new Members();
    final Pace pace = new Pace();
    final Effort effort = new Effort();

    @Nullable
    Lattice lattice;

    Duration elapsed = Duration.ZERO;
    long ticks;

    final Roster roster = new Roster(this);
    private final Networks networks = new Networks(this);
    private final Schedule schedule = new Schedule(this, roster, networks);
    private final Queue<Runnable> edits = new ArrayDeque<>();

    /** For the entities that the waiting edits add or remove, whether their names will then be in use. */
    private final Map<String, Boolean> promisedNames = new HashMap<>();

    /** The names of the systems, as they will be once the edits are made. */
    private final Set<String> systemNames = new HashSet<>();

    private long connectionsMade;
    private boolean ticking;

    public World() {}

    /**
     * Adds an entity, and returns it.
     *
     * @throws IllegalArgumentException if its name is taken, it is in a world, or it does not fit the lattice
     */
    public Entity add(Entity entity) {
        if (promisedNames.getOrDefault(entity.name(), entities.get(entity.name()) != null)) {
            throw new IllegalArgumentException("this world already has an entity named `" + entity + "`");
        }
        if (entity.claimant != null || (entity.world != null && entity.world != this)) {
            throw new IllegalArgumentException("`" + entity + "` is in another world; remove it from there first");
        }
        for (Behavior behavior : entity.behaviors) {
            admit(behavior, entity);
        }
        promise(entity.name(), true);
        entity.claimant = this;
        edit(() -> {
            entity.world = this;
            entities.add(entity);
            entity.behaviors.forEach(this::enter);
        });
        return entity;
    }

    /** Removes an entity with its contents and connections, and says whether it was here. Those in it are in no room. */
    public boolean remove(Entity entity) {
        if (entity.claimant != this) {
            return false;
        }
        promise(entity.name(), false);
        entity.claimant = null;
        edit(() -> {
            // Its nodes outdate its networks as they leave, so the other ends need not be visited.
            entity.connections.sever();
            roster.connectionsChanged();
            entity.behaviors.forEach(this::leave);
            entities.remove(entity);
            entity.occupantsIn(this).forEach(Entity::leaveRoom);
            entity.leaveRoom();
            entity.world = null;
            entity.places = null;
        });
        return true;
    }

    private void promise(String name, boolean taken) {
        if (ticking || !promisedNames.isEmpty()) {
            promisedNames.put(name, taken);
        }
    }

    /**
     * The entity of a name.
     *
     * @throws NoSuchElementException if there is none
     */
    public Entity entity(String name) {
        return find(name).orElseThrow(() -> new NoSuchElementException("no entity is named `" + name + "`"));
    }

    public Optional<Entity> find(String name) {
        return Optional.ofNullable(entities.get(name));
    }

    public List<Entity> entities() {
        return entities.inOrder();
    }

    /** The entities that are in a room. */
    public List<Entity> occupants(Entity room) {
        return room.occupantsIn(this);
    }

    /** The enabled behaviors of a class or module. */
    public <T> List<T> query(Class<T> type) {
        return roster.enabled(type);
    }

    /** The enabled behaviors of a class or module that concern a resource. */
    public <T> List<T> query(Class<T> type, Resource<?> resource) {
        return roster.enabled(type, resource);
    }

    /** Short for {@code query(Source.class, resource)}, and fully typed. */
    public <Q extends Quantity<Q>> List<Source<Q>> sources(Resource<Q> resource) {
        return roster.sources(resource);
    }

    /** Short for {@code query(Sink.class, resource)}, and fully typed. */
    public <Q extends Quantity<Q>> List<Sink<Q>> sinks(Resource<Q> resource) {
        return roster.sinks(resource);
    }

    /**
     * Joins two entities of this world, each of which has a node for the link's resource. If one later loses its node,
     * the connection carries nothing until it has one again; a door likewise passes air only between atmosphere nodes.
     */
    public <Q extends Quantity<Q>> Connection<Q> connect(Entity from, Entity to, Link<Q> link) {
        for (Entity end : List.of(from, to)) {
            if (end.claimant != this) {
                throw new IllegalArgumentException("`" + end + "` is not in this world; add it before connecting it");
            }
            if (!end.willHaveNode(link.resource())) {
                throw new IllegalArgumentException(
                        "`" + end + "` has no node for " + link.resource() + "; add one with ResourceNode.of");
            }
        }
        return join(from, to, link);
    }

    <Q extends Quantity<Q>> Connection<Q> join(Entity from, Entity to, Link<Q> link) {
        if (from == to) {
            throw new IllegalArgumentException("`" + from + "` cannot be connected to itself");
        }
        link.requireWhole();
        Connection<Q> connection = new Connection<>(this, from, to, link, connectionsMade++);
        edit(() -> {
            from.connections.add(connection);
            to.connections.add(connection);
            changed(connection);
        });
        return connection;
    }

    /** Removes a connection for good, and says whether it was here. To cut one for a while, close it. */
    public boolean disconnect(Connection<?> connection) {
        if (connection.world != this || connection.removed) {
            return false;
        }
        connection.removed = true;
        edit(() -> {
            connection.sever();
            changed(connection);
        });
        return true;
    }

    public List<Connection<?>> connections() {
        return roster.connections();
    }

    /** The connections that end at an entity. */
    public List<Connection<?>> connections(Entity entity) {
        return entity.world == this ? List.copyOf(entity.connections.inOrder()) : List.of();
    }

    /**
     * The first connection of a resource between two entities, whichever way round it was made.
     *
     * @throws NoSuchElementException if there is none
     */
    @SuppressWarnings("unchecked") // The token has been matched.
    public <Q extends Quantity<Q>> Connection<Q> connection(Entity a, Entity b, Resource<Q> resource) {
        Entity quieter = a.connections.bound() <= b.connections.bound() ? a : b;
        for (Connection<?> connection : connections(quieter)) {
            if (connection.across(quieter) == (quieter == a ? b : a)
                    && connection.link().resource().equals(resource)) {
                return (Connection<Q>) connection;
            }
        }
        throw new NoSuchElementException("no connection of " + resource + " joins `" + a + "` and `" + b + "`");
    }

    /** The entities that open connections of a resource join to one, which is among them. */
    public List<Entity> network(Entity entity, Resource<?> resource) {
        return entity.world == this && entity.hasEnabledNode(resource)
                ? networks.around(entity, resource)
                : List.of(entity);
    }

    /** The rooms on the quickest open route, both ends included; or none, if there is no route. */
    public List<Entity> route(Entity from, Entity to) {
        return networks.passages.route(from, to);
    }

    /** Has a system run in each tick, at the end of a stage. Those of one stage run in name order. */
    public void addSystem(String name, Stage stage, TickSystem system) {
        Objects.requireNonNull(stage);
        Objects.requireNonNull(system);
        if (!systemNames.add(Checks.name(name, "a system"))) {
            throw new IllegalArgumentException("this world already has a system named `" + name + "`");
        }
        edit(() -> schedule.add(name, stage, system));
    }

    /** Removes a system, and says whether it was here. */
    public boolean removeSystem(String name) {
        edit(() -> schedule.remove(name));
        return systemNames.remove(name);
    }

    /**
     * Sets the world on a lattice, in place of any other. Each tick then takes the steps that have fallen due, and the
     * odd time is carried over. The simulation stays yours to close.
     *
     * @param stepLength the time that one step stands for
     * @throws IllegalArgumentException if a port, sensor or driver names what the simulation lacks
     */
    public void attach(Simulation simulation, Duration stepLength) {
        requireIdle("attach a lattice");
        Lattice next = new Lattice(simulation, stepLength);
        for (Entity entity : entities()) {
            entity.behaviors.forEach(behavior -> next.check(behavior, entity));
        }
        lattice = next;
    }

    public Optional<Simulation> lattice() {
        return lattice == null ? Optional.empty() : Optional.of(lattice.simulation);
    }

    /**
     * Runs every {@link Stage} once. If code of your own throws, the rest of the tick is skipped, the edits asked for so
     * far are made, and the world can go on.
     *
     * @param dt any time that is not negative; it may differ from tick to tick. A tick of zero does nothing at all.
     * @throws dev.hyle.SimulationException if the lattice fails. Then no entity has changed, and the steps that stand
     *     count toward the next tick.
     */
    public void tick(Duration dt) {
        requireIdle("tick");
        if (dt.isZero()) {
            return;
        }
        ticking = true;
        try {
            schedule.tick(dt);
        } finally {
            ticking = false;
            while (!edits.isEmpty()) {
                edits.remove().run();
            }
            promisedNames.clear();
        }
    }

    /** The sum of all ticks, one that is running included. */
    public Duration elapsed() {
        return elapsed;
    }

    /** The number of ticks, one that is running included. */
    public long ticks() {
        return ticks;
    }

    public <Q extends Quantity<Q>> Ledger<Q> ledger(Resource<Q> resource) {
        return new Ledger<>(resource.requireSubstance(), books.peek(resource), stock().getOrDefault(resource, 0.0));
    }

    /** The ledger of every resource of which there has ever been any. */
    public List<Ledger<?>> ledgers() {
        Map<Resource<?>, Double> stock = stock();
        List<Ledger<?>> ledgers = new ArrayList<>();
        for (Account account : books.accounts()) {
            Ledger<?> ledger = new Ledger<>(account.resource, account, stock.getOrDefault(account.resource, 0.0));
            if (ledger.throughput().si() > 0 || ledger.imbalance() != 0) {
                ledgers.add(ledger);
            }
        }
        return List.copyOf(ledgers);
    }

    private Map<Resource<?>, Double> stock() {
        Map<Resource<?>, Double> stock = new HashMap<>();
        for (Entity entity : entities()) {
            for (Behavior behavior : entity.behaviors) {
                behavior.contents((resource, amount) -> stock.merge(resource, amount, Double::sum));
            }
        }
        return stock;
    }

    /**
     * Writes the world and its lattice, from which a {@link #loader} resumes bit for bit. The stream is flushed and
     * left open.
     *
     * @throws IllegalStateException during a tick, or if a behavior is not {@link Saveable}; then nothing is written
     */
    public void save(OutputStream out) throws IOException {
        requireIdle("save");
        WorldFile.write(WorldSaver.save(this).toNode(0), out);
        if (lattice != null) {
            lattice.simulation.save(out);
        }
        out.flush();
    }

    /** Saves to a file, which whatever happens is then the new save or what it was before. */
    public void save(Path file) throws IOException {
        WholeFile.write(file, this::save);
    }

    public static WorldLoader loader() {
        return new WorldLoader();
    }

    private void requireIdle(String action) {
        if (ticking) {
            throw new IllegalStateException("cannot " + action + " during a tick");
        }
    }

    void edit(Runnable change) {
        if (ticking) {
            edits.add(change);
        } else {
            change.run();
        }
    }

    void admit(Behavior behavior, Entity owner) {
        books.admit(behavior);
        if (lattice != null) {
            lattice.check(behavior, owner);
        }
    }

    void enter(Behavior behavior) {
        behavior.books = books;
        behavior.contents(behavior::bookByHand);
        if (behavior instanceof ProcessMember<?> member) {
            member.moveTo(members);
            roster.regrouped(member);
        }
        changed(behavior);
    }

    void leave(Behavior behavior) {
        behavior.contents((resource, amount) -> behavior.bookByHand(resource, -amount));
        behavior.books = null;
        if (behavior instanceof ProcessMember<?> member) {
            member.moveTo(new Members());
            roster.regrouped(member);
        }
        changed(behavior);
    }

    void changed(Behavior behavior) {
        roster.changed(behavior);
        networks.changed(behavior);
    }

    void changed(Connection<?> connection) {
        roster.connectionsChanged();
        networks.changed(connection);
    }

    ThermalNetworks thermal() {
        return networks.thermal;
    }

    AtmosphereNetworks atmosphere() {
        return networks.atmosphere;
    }
}
