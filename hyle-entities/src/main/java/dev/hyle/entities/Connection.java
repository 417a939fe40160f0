package dev.hyle.entities;

import java.util.Comparator;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A link between two entities, made by {@link World#connect}. It carries in either direction, and starts open. */
public final class Connection<Q extends Quantity<Q>> {
    static final Comparator<Connection<?>> ORDER = Comparator.<Connection<?>, Entity>comparing(
                    Connection::first, Entity.BY_NAME)
            .thenComparing(Connection::second, Entity.BY_NAME)
            .thenComparing(Connection::link, Link.ORDER)
            .thenComparingLong(connection -> connection.serial);

    final World world;
    boolean open = true;

    /** Whether its removal has been asked for. */
    boolean removed;

    /** Whether its removal has taken effect. */
    boolean gone;

    /** For a passage with a limit, how many may yet cross it. */
    double allowance = 1;

    private final Entity from;
    private final Entity to;
    private final Link<Q> link;

    /** Its first end, once that has been asked for. Building a large world would wait for the names. */
    private @Nullable Entity first;

    /** Tells apart connections that are otherwise alike. */
    private final long serial;

    private double flow;
    private double airFlow;

    // The solvers that know its flows in place of the fields, and its numbers there.
    private @Nullable IntToDoubleFunction rates;
    private @Nullable IntToDoubleFunction airRates;
    private int edge;
    private int airEdge;

    Connection(World world, Entity from, Entity to, Link<Q> link, long serial) {
        this.serial = serial;
        this.world = world;
        this.from = from;
        this.to = to;
        this.link = Objects.requireNonNull(link);
    }

    public Entity from() {
        return from;
    }

    public Entity to() {
        return to;
    }

    public Link<Q> link() {
        return link;
    }

    /** What crossed it in the last tick, in SI units per second: positive from {@link #from} to {@link #to}. */
    public double flow() {
        return rates == null ? flow : signed(rates.applyAsDouble(edge));
    }

    /** For a door, the air that pressure drove through it in the last tick, in mol/s and signed like the flow. */
    public double airFlow() {
        return airRates == null ? airFlow : signed(airRates.applyAsDouble(airEdge));
    }

    /** Whether it lets things through, as an open door or valve does. */
    public boolean isOpen() {
        return open;
    }

    /** Lets things through: at once, or during a tick, when the tick ends. */
    public void open() {
        switchTo(true);
    }

    /** Lets nothing through: at once, or during a tick, when the tick ends. */
    public void close() {
        switchTo(false);
    }

    private void switchTo(boolean on) {
        world.edit(() -> {
            if (open != on) {
                open = on;
                world.changed(this);
            }
        });
    }

    /** The end whose name comes first. Systems go by this, so it does not matter which way round it was made. */
    Entity first() {
        if (first == null) {
            first = Entity.BY_NAME.compare(from, to) < 0 ? from : to;
        }
        return first;
    }

    Entity second() {
        return across(first());
    }

    /** Has it read its rate from the first end to the second, in the network of a resource, from a solver. */
    void follow(Resource<?> network, IntToDoubleFunction solver, int number) {
        if (isDoorIn(network)) {
            airRates = solver;
            airEdge = number;
        } else {
            rates = solver;
            edge = number;
        }
    }

    /** Records that it carried nothing in the network of a resource. */
    void silence(Resource<?> network) {
        if (isDoorIn(network)) {
            setAirFlow(0);
        } else {
            setFlow(0);
        }
    }

    private boolean isDoorIn(Resource<?> network) {
        return network.kind == Resource.Kind.AIR && link.air != null;
    }

    private double signed(double rate) {
        return (first() == from ? rate : -rate) + 0.0;
    }

    void setFlow(double rate) {
        flow = rate;
        rates = null;
    }

    void setAirFlow(double rate) {
        airFlow = rate;
        airRates = null;
    }

    /** Ends it for good. */
    void sever() {
        removed = true;
        gone = true;
        setFlow(0);
        setAirFlow(0);
    }

    Entity across(Entity end) {
        return end == from ? to : from;
    }

    @Override
    public String toString() {
        return "`" + from + "` to `" + to + "`: " + link + (open ? "" : ", closed");
    }
}
