package dev.hyle.entities;

import java.util.Comparator;
import java.util.Objects;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A typed token for something that entities make, hold, use or pass on. Within a world, a name means one resource.
 *
 * @param <Q> what it is measured in
 */
public final class Resource<Q extends Quantity<Q>> {
    /** Saved worlds hold these names, as they do those of the quantities. */
    enum Kind {
        COMMODITY,
        GAS,
        HEAT,
        AIR,
        PASSAGE
    }

    public static final Resource<Energy> POWER = commodity("power", "J", Energy::new);
    public static final Resource<Mass> FUEL = commodity("fuel", "kg", Mass::new);

    /** What the thermal network carries. */
    public static final Resource<Energy> HEAT = new Resource<>("heat", "J", Energy::new, Kind.HEAT, 0);

    /** What the atmosphere network carries: any mixture. Sources, consumers and ledgers name single gases. */
    public static final Resource<Moles> AIR = new Resource<>("air", "mol", Moles::new, Kind.AIR, 0);

    /** What the physical network carries: entities that go from room to room. */
    public static final Resource<Count> PASSAGE = new Resource<>("passage", "", Count::new, Kind.PASSAGE, 0);

    public static final Resource<Moles> OXYGEN = gas("oxygen");
    public static final Resource<Moles> NITROGEN = gas("nitrogen");
    public static final Resource<Moles> CARBON_DIOXIDE = gas("carbon dioxide");

    static final Comparator<Resource<?>> BY_NAME = Comparator.comparing(Resource::name);

    final Kind kind;
    final double molarHeat;
    private final String name;
    private final String unit;
    private final DoubleFunction<Q> quantity;
    private final Class<?> measure;

    private Resource(String name, String unit, DoubleFunction<Q> quantity, Kind kind, double molarHeat) {
        this.name = Checks.name(name, "a resource");
        this.unit = Objects.requireNonNull(unit);
        this.quantity = quantity;
        this.kind = kind;
        this.molarHeat = molarHeat;
        measure = quantity.apply(0).getClass();
    }

    /**
     * A resource that flows as power and fuel do: {@code Resource.commodity("water", "kg", Mass::kilograms)}.
     *
     * @param unit the symbol that ledgers print
     * @param quantity makes a quantity from its value in that unit
     */
    public static <Q extends Quantity<Q>> Resource<Q> commodity(String name, String unit, DoubleFunction<Q> quantity) {
        return new Resource<>(name, unit, quantity, Kind.COMMODITY, 0);
    }

    /** A gas with a molar heat capacity of 29.1 J/(mol·K). */
    public static Resource<Moles> gas(String name) {
        return gas(name, HeatCapacity.joulesPerKelvin(29.1));
    }

    public static Resource<Moles> gas(String name, HeatCapacity perMole) {
        return new Resource<>(
                name, "mol", Moles::new, Kind.GAS, Checks.positive(perMole.si(), "a molar heat capacity"));
    }

    public String name() {
        return name;
    }

    public String unit() {
        return unit;
    }

    /** An amount of this resource, from its value in SI units. */
    public Q amount(double si) {
        return quantity.apply(checked(si));
    }

    /** A user's own quantity may hold anything, so each is checked as it comes in. */
    double si(Q amount) {
        return checked(amount.si());
    }

    /** An amount as it is once it has been a quantity, which a user's own may round. */
    double asQuantity(double si) {
        return si(amount(si));
    }

    private double checked(double si) {
        return si >= 0 && si <= Double.MAX_VALUE ? si + 0.0 : Checks.amount(si, "an amount of " + name);
    }

    /** Refuses the two tokens that only name networks. */
    Resource<Q> requireSubstance() {
        if (kind == Kind.AIR || kind == Kind.PASSAGE) {
            throw new IllegalArgumentException("`" + name + "` names a network, and cannot be made, held or used"
                    + (kind == Kind.AIR ? "; name a gas, such as Resource.OXYGEN" : ""));
        }
        return this;
    }

    Resource<Q> requireGas() {
        if (kind != Kind.GAS) {
            throw new IllegalArgumentException("`" + name + "` is not a gas; make one with Resource.gas");
        }
        return this;
    }

    /** How a saved world knows it. A quantity of the user's has no name there. */
    State describe() {
        return new State()
                .put("name", name)
                .put("unit", unit)
                .put("kind", kind.name())
                .put("molarHeat", molarHeat)
                .put(
                        "quantity",
                        measure.getPackageName().equals(Resource.class.getPackageName())
                                ? measure.getSimpleName()
                                : "");
    }

    static Resource<?> describedBy(State saved) {
        return switch (saved.getString("quantity")) {
            case "Energy" -> describedBy(saved, Energy::new);
            case "Mass" -> describedBy(saved, Mass::new);
            case "Moles" -> describedBy(saved, Moles::new);
            case "Count" -> describedBy(saved, Count::new);
            case "Volume" -> describedBy(saved, Volume::new);
            default ->
                throw new IllegalArgumentException("the resource `" + saved.getString("name")
                        + "` is unknown; register it with WorldLoader.resource");
        };
    }

    private static <Q extends Quantity<Q>> Resource<Q> describedBy(State saved, DoubleFunction<Q> quantity) {
        Kind kind = Kind.valueOf(saved.getString("kind"));
        return new Resource<>(
                saved.getString("name"), saved.getString("unit"), quantity, kind, saved.getAmount("molarHeat"));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof Resource<?> that
                        && name.equals(that.name)
                        && unit.equals(that.unit)
                        && kind == that.kind
                        && molarHeat == that.molarHeat
                        && measure == that.measure);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }
}
