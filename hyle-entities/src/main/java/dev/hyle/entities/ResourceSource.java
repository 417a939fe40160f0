package dev.hyle.entities;

import java.time.Duration;

/**
 * Makes a resource as a member of a process. Its outlet holds one tick of its rate, and holds the process back when
 * it is not emptied; an outlet of heat is always emptied.
 */
public final class ResourceSource<Q extends Quantity<Q>> extends ProcessMember<Q> implements Source<Q> {
    static final String TYPE = "hyle.source";

    private ResourceSource(Resource<Q> resource, Rate<Q> rate) {
        super(resource, rate);
    }

    public static <Q extends Quantity<Q>> ResourceSource<Q> of(Resource<Q> resource, Rate<Q> rate) {
        return new ResourceSource<>(resource, rate);
    }

    /** Makes it a member of the named process of its entity, in place of the main one. */
    public ResourceSource<Q> inProcess(String name) {
        join(name);
        return this;
    }

    /** Sets its {@linkplain Source#supplyPriority() supply priority}, which starts at 0. Higher ones are drawn first. */
    public ResourceSource<Q> supplyPriority(int priority) {
        table.setPriority(row, priority);
        return this;
    }

    @Override
    public int supplyPriority() {
        return table.priority(row);
    }

    @Override
    public Q offer(Duration dt) {
        return stored();
    }

    @Override
    public void withdraw(Q amount) {
        double si = requireHeld(this, resource.si(amount), table.buffer(row));
        bookTransfer(resource, -si);
        table.setBuffer(row, table.buffer(row) - si);
    }

    static double requireHeld(Object holder, double amount, double held) {
        if (amount > held) {
            throw new IllegalArgumentException(
                    "cannot withdraw " + amount + " from " + holder + ", which holds " + held);
        }
        return amount;
    }

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public void save(State state) {
        super.save(state);
        state.put("supplyPriority", supplyPriority());
    }

    static <Q extends Quantity<Q>> Behavior load(Resource<Q> resource, State state) {
        ResourceSource<Q> source = of(resource, new PlainRate<>(state.getDouble("rate")));
        source.load(state);
        return source.supplyPriority(state.getIntOrZero("supplyPriority"));
    }
}
