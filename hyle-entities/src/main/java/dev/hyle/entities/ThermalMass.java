package dev.hyle.entities;

import java.util.OptionalDouble;
import java.util.function.ObjDoubleConsumer;

/**
 * A heat capacity and a temperature. An entity's thermal masses and its air are one body, which takes the entity's
 * waste heat, and is brought to one temperature in each tick.
 */
public final class ThermalMass extends Behavior implements Gauge, Saveable {
    static final String TYPE = "hyle.thermalMass";

    final double capacity;

    // Its temperature and then its gain lie here. The masses of a network share one array, so a tick need not visit
    // them.
    private double[] numbers = {Temperature.ROOM.si(), 0};
    private int at;

    private ThermalMass(double capacity) {
        this.capacity = Checks.positive(capacity, "the heat capacity of a thermal mass");
    }

    /** A mass at 293.15 K. */
    public static ThermalMass of(HeatCapacity capacity) {
        return new ThermalMass(capacity.si());
    }

    /** Sets its temperature. */
    public ThermalMass at(Temperature temperature) {
        bookByHand(Resource.HEAT, capacity * (temperature.si() - kelvins()));
        setKelvins(temperature.si());
        return this;
    }

    public HeatCapacity heatCapacity() {
        return new HeatCapacity(capacity);
    }

    public Temperature temperature() {
        return new Temperature(kelvins());
    }

    double kelvins() {
        return numbers[at];
    }

    void setKelvins(double kelvins) {
        numbers[at] = kelvins;
    }

    /** If it is the first mass of its body, the waste heat that the body has yet to take up in this tick. */
    double gain() {
        return numbers[at + 1];
    }

    void setGain(double heat) {
        numbers[at + 1] = heat;
    }

    /** Keeps its temperature at an index of this array from now on, and its gain at the next. */
    void moveTo(double[] array, int index) {
        System.arraycopy(numbers, at, array, index, 2);
        numbers = array;
        at = index;
    }

    /** Lets go of an array that it shares, which would else be kept for as long as this mass is. */
    void moveOut() {
        if (numbers.length > 2) {
            moveTo(new double[2], 0);
        }
    }

    public void addHeat(Energy heat) {
        at(new Temperature(kelvins() + heat.si() / capacity));
    }

    /** Takes out up to this much heat, never going below 0 K, and says how much. */
    public Energy removeHeat(Energy heat) {
        double taken = Math.min(heat.si(), capacity * kelvins());
        at(new Temperature(taken < heat.si() ? 0 : Math.max(0, kelvins() - taken / capacity)));
        return new Energy(taken);
    }

    @Override
    public OptionalDouble read(Stat<?> stat) {
        return stat.equals(Stat.TEMPERATURE) ? OptionalDouble.of(kelvins()) : OptionalDouble.empty();
    }

    @Override
    void contents(ObjDoubleConsumer<Resource<?>> tally) {
        tally.accept(Resource.HEAT, capacity * kelvins());
    }

    @Override
    public String type() {
        return TYPE;
    }

    @Override
    public void save(State state) {
        state.put("capacity", capacity).put("temperature", kelvins());
    }

    static Behavior load(State state) {
        return new ThermalMass(state.getDouble("capacity")).at(new Temperature(state.getDouble("temperature")));
    }
}
