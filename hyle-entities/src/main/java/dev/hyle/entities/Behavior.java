package dev.hyle.entities;

import java.util.function.ObjDoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A part of an entity. What it can do is told by the modules that it implements: {@link Source}, {@link Sink},
 * {@link Holder}, {@link NetworkNode}, {@link StatListener}, {@link Gauge}, {@link Ticker} and {@link Saveable}.
 */
public abstract class Behavior {
    @Nullable
    Entity entity;

    /** The entity that it will belong to once the edits of this tick are made. */
    @Nullable
    Entity claimant;

    /** The books of the world that it is in. */
    @Nullable
    Books books;

    boolean enabled = true;

    /** For a listener, the last value that it was given. */
    double heard = Double.NaN;

    protected Behavior() {}

    /**
     * The entity that it belongs to.
     *
     * @throws IllegalStateException if the behavior belongs to no entity
     */
    public final Entity entity() {
        if (entity == null) {
            throw new IllegalStateException(this + " belongs to no entity");
        }
        return entity;
    }

    public final boolean isEnabled() {
        return enabled;
    }

    /** Lets it take part again: at once, or during a tick, when the tick ends. */
    public final void enable() {
        switchTo(true);
    }

    /** Makes it take no part, though it keeps its contents: at once, or during a tick, when the tick ends. */
    public final void disable() {
        switchTo(false);
    }

    private void switchTo(boolean on) {
        edit(() -> {
            switchedByHost();
            setEnabled(on);
        });
    }

    void switchedByHost() {}

    void switched() {}

    final void setEnabled(boolean on) {
        if (enabled != on) {
            enabled = on;
            switched();
            if (entity != null && entity.world != null) {
                entity.world.changed(this);
            }
        }
    }

    /** Tells the ledger that this {@link Holder} made some of what it holds. Outside a world, does nothing. */
    protected final <Q extends Quantity<Q>> void bookProduced(Resource<Q> resource, Q amount) {
        book(resource, Account.Entry.PRODUCED, resource.si(amount));
    }

    /** Tells the ledger that this {@link Holder} used up some of what it held. Outside a world, does nothing. */
    protected final <Q extends Quantity<Q>> void bookConsumed(Resource<Q> resource, Q amount) {
        book(resource, Account.Entry.CONSUMED, resource.si(amount));
    }

    /** Tells the ledger that this {@link Holder} wasted some of what it held. Outside a world, does nothing. */
    protected final <Q extends Quantity<Q>> void bookLost(Resource<Q> resource, Q amount) {
        book(resource, Account.Entry.LOST, resource.si(amount));
    }

    final void book(Resource<?> resource, Account.Entry entry, double amount) {
        if (books != null) {
            books.enter(resource, entry, amount);
        }
    }

    /** Books a change of contents that came from outside the books: a gain, or if negative a loss. */
    final void bookByHand(Resource<?> resource, double change) {
        book(resource, change > 0 ? Account.Entry.ADDED : Account.Entry.REMOVED, Math.abs(change));
    }

    /** Books a call of {@code deliver} or {@code withdraw}, unless a network made it. */
    final void bookTransfer(Resource<?> resource, double change) {
        if (books != null && !equals(books.servedByNetwork)) {
            bookByHand(resource, change);
        }
    }

    /** Reports all that it holds. */
    void contents(ObjDoubleConsumer<Resource<?>> tally) {
        if (this instanceof Holder<?> holder) {
            tally.accept(holder.resource(), stored(holder));
        }
    }

    static <Q extends Quantity<Q>> double stored(Holder<Q> holder) {
        return holder.resource().si(holder.stored());
    }

    /** For a sink of heat, the temperature below which it cools nothing. */
    double floor() {
        return 0;
    }

    final void edit(Runnable change) {
        if (entity == null) {
            change.run();
        } else {
            entity.edit(change);
        }
    }

    /** A behavior equals itself alone, whatever it holds. */
    @Override
    public final boolean equals(@Nullable Object other) {
        return super.equals(other);
    }

    @Override
    public final int hashCode() {
        return super.hashCode();
    }

    @Override
    public String toString() {
        String kind = getClass().isAnonymousClass() ? "Behavior" : getClass().getSimpleName();
        return kind
                + (this instanceof ResourceModule<?> module ? "(" + module.resource() + ")" : "")
                + (entity == null ? "" : " of `" + entity.name() + "`");
    }
}
