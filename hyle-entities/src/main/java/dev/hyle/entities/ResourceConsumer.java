package dev.hyle.entities;

import java.time.Duration;

/** Uses a resource as a member of a process. Its inlet holds one tick of its rate. */
public final class ResourceConsumer<Q extends Quantity<Q>> extends ProcessMember<Q> implements Sink<Q> {
    static final String TYPE = "hyle.consumer";

    private double floor;

    private ResourceConsumer(Resource<Q> resource, Rate<Q> rate) {
        super(resource, rate);
    }

    public static <Q extends Quantity<Q>> ResourceConsumer<Q> of(Resource<Q> resource, Rate<Q> rate) {
        return new ResourceConsumer<>(resource, rate);
    }

    /** Makes it a member of the named process of its entity, in place of the main one. */
    public ResourceConsumer<Q> inProcess(String name) {
        join(name);
        return this;
    }

    /** Sets its priority, which starts at 0. Higher ones are served first. */
    public ResourceConsumer<Q> priority(int priority) {
        table.setPriority(row, priority);
        return this;
    }

    @Override
    public int priority() {
        return table.priority(row);
    }

    /** Makes a consumer of heat cool its body no further than this. */
    public ResourceConsumer<Q> above(Temperature floor) {
        this.floor = ThermalNetworks.floor(resource, floor);
        return this;
    }

    @Override
    double floor() {
        return floor;
    }

    @Override
    public Q demand(Duration dt) {
        return resource.amount(table.demand(row, Checks.seconds(dt)));
    }

    @Override
    public void deliver(Q amount) {
        double si = resource.si(amount);
        bookTransfer(resource, si);
        table.setBuffer(row, table.buffer(row) + si);
    }

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public void save(State state) {
        super.save(state);
        state.put("priority", priority()).put("floor", floor);
    }

    static <Q extends Quantity<Q>> Behavior load(Resource<Q> resource, State state) {
        ResourceConsumer<Q> consumer = of(resource, new PlainRate<>(state.getDouble("rate")));
        consumer.load(state);
        consumer.priority(state.getInt("priority"));
        consumer.floor = state.getAmount("floor");
        return consumer;
    }
}
