package dev.hyle.internal.bench.entities;

import dev.hyle.entities.Connection;
import dev.hyle.entities.Energy;
import dev.hyle.entities.Entity;
import dev.hyle.entities.Mobility;
import dev.hyle.entities.Resource;
import dev.hyle.entities.ResourceConsumer;
import dev.hyle.entities.Sink;
import dev.hyle.entities.World;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** The life of one world of one network, from its building to its removal. */
final class Trial {
    static final List<String> STEPS = List.of(
            "Build", "First tick", "Tick", "Tick, new demands", "Tick, one more entity", "Remove", "Read flows");

    private static final int TICKS = 3;
    private static final Duration TICK = Duration.ofSeconds(1);

    final World world = new World();

    private final SplittableRandom random = new SplittableRandom(1);
    private final List<Entity> entities = new ArrayList<>();

    /** The milliseconds of each of the {@link #STEPS}. Flows are read only if asked for. */
    static double[] run(Cargo cargo, Layout layout, int size, boolean flows) {
        Trial trial = new Trial();
        double build = millis(() -> trial.build(cargo, layout, size));
        double first = millis(trial::tick);
        double steady = trial.medianTick(() -> {});
        double busy = trial.medianTick(trial::redrawDemands);
        double edited = trial.medianTick(() -> trial.addAlone(cargo, size));
        double read = flows ? millis(trial::totalFlow) : 0;
        Collections.shuffle(trial.entities, new Random(2));
        double remove = millis(trial::remove);
        return new double[] {build, first, steady, busy, edited, remove, read};
    }

    private double medianTick(Runnable before) {
        double[] times = new double[TICKS];
        for (int i = 0; i < times.length; i++) {
            before.run();
            times[i] = millis(this::tick);
        }
        Arrays.sort(times);
        return times[TICKS / 2];
    }

    private static double millis(Runnable step) {
        long start = System.nanoTime();
        step.run();
        return (System.nanoTime() - start) / 1e6;
    }

    void build(Cargo cargo, Layout layout, int size) {
        for (int v = 0; v < size; v++) {
            entities.add(world.add(cargo.entity(v, size, random)));
            for (int other : layout.earlier(v, size, random)) {
                world.connect(entities.get(v), entities.get(other), cargo.link(size, random));
            }
        }
        for (int i = 0; cargo == Cargo.ROOMS && i < size / 10; i++) {
            Mobility legs = new Mobility();
            entities.add(world.add(Entity.of("walker " + i, legs).placeIn(entities.get(random.nextInt(size)))));
            legs.goTo(entities.get(random.nextInt(size)));
        }
    }

    private void addAlone(Cargo cargo, int size) {
        entities.add(world.add(cargo.entity(entities.size(), size, random)));
    }

    void tick() {
        world.tick(TICK);
    }

    private void redrawDemands() {
        for (Sink<Energy> sink : world.sinks(Resource.POWER)) {
            if (sink instanceof ResourceConsumer<Energy> consumer) {
                consumer.setRate(Cargo.demand(random));
            }
        }
    }

    double totalFlow() {
        double total = 0;
        for (Connection<?> connection : world.connections()) {
            total += Math.abs(connection.flow()) + Math.abs(connection.airFlow());
        }
        return total;
    }

    /** The tick after it clears up. */
    private void remove() {
        entities.forEach(world::remove);
        tick();
    }
}
