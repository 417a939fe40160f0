package dev.hyle.entities;

/**
 * A consumer or a source. Those of one entity that name the same process work as one machine: each tick, at the
 * highest level in [0, 1] that all its inlets can feed and all its outlets can take. A process stops while any member
 * is disabled.
 */
public abstract sealed class ProcessMember<Q extends Quantity<Q>> extends Behavior implements Holder<Q>, Saveable
        permits ResourceConsumer, ResourceSource {
    /** The name of the process that members are in unless they name another. */
    public static final String MAIN = "main";

    final Resource<Q> resource;
    String process = MAIN;

    /** Whether a {@link Cutout} disabled it, and so may enable it again. */
    boolean cutOut;

    // Where its numbers are.
    Members table = new Members();
    int row;

    ProcessMember(Resource<Q> resource, Rate<Q> rate) {
        this.resource = resource.requireSubstance();
        row = table.add(this);
        table.setRate(row, rate.si());
    }

    @Override
    public final Resource<Q> resource() {
        return resource;
    }

    /** What it moves when its process works at level 1. */
    public final Rate<Q> rate() {
        return new PlainRate<>(table.rate(row));
    }

    /** Changes the rate at once. */
    public final void setRate(Rate<Q> rate) {
        table.setRate(row, rate.si());
    }

    public final String process() {
        return process;
    }

    /** The level at which its process worked in the last tick, from 0 to 1. */
    public final double level() {
        return table.level(row);
    }

    /** What is in its buffer. */
    @Override
    public final Q stored() {
        return resource.amount(table.buffer(row));
    }

    final void moveTo(Members other) {
        row = table.move(this, other);
        table = other;
    }

    final void join(String name) {
        Checks.name(name, "a process");
        edit(() -> {
            process = name;
            if (entity != null && entity.world != null) {
                entity.world.roster.regrouped(this);
            }
        });
    }

    @Override
    final void switchedByHost() {
        cutOut = false;
    }

    @Override
    final void switched() {
        table.setEnabled(row, enabled);
    }

    @Override
    public void save(State state) {
        state.put("resource", resource)
                .put("rate", table.rate(row))
                .put("buffer", table.buffer(row))
                .put("level", table.level(row))
                .put("process", process)
                .put("cutOut", cutOut);
    }

    final void load(State state) {
        table.setBuffer(row, state.getAmount("buffer"));
        table.setLevel(row, state.getAmount("level"));
        process = state.getString("process");
        cutOut = state.getBoolean("cutOut");
    }
}
