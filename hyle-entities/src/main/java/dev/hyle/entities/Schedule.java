package dev.hyle.entities;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Runs the stages of a world. */
final class Schedule {
    private record Entry(Stage stage, TickSystem system) {}

    private final World world;
    private final Map<String, Entry> systems = new TreeMap<>();
    private final Roster roster;
    private final Networks networks;

    Schedule(World world, Roster roster, Networks networks) {
        this.world = world;
        this.roster = roster;
        this.networks = networks;
    }

    void add(String name, Stage stage, TickSystem system) {
        systems.put(name, new Entry(stage, system));
    }

    void remove(String name) {
        systems.remove(name);
    }

    void tick(Duration dt) {
        double seconds = Checks.seconds(dt);
        Duration end = world.elapsed.plus(dt);
        stepLattice(dt);
        world.elapsed = end;
        world.ticks++;
        runSystems(Stage.LATTICE, dt);

        for (Ticker ticker : roster.enabled(Ticker.class)) {
            ticker.tick(dt);
        }
        runSystems(Stage.BEHAVIORS, dt);

        world.pace.note(seconds);
        Processes processes = roster.processes();
        processes.start();
        runSystems(Stage.PROCESSES, dt);

        if (world.lattice != null && world.pace.shortest < seconds) {
            for (Port.OutOf<?> port : roster.enabled(Port.OutOf.class)) {
                port.stretch(world.lattice, seconds, world.pace.shortest);
            }
        }
        processes.supply(world.books.accounts(), resource -> carry(resource, dt));
        runSystems(Stage.NETWORKS, dt);

        networks.thermal.conduct(roster, dt);
        runSystems(Stage.THERMAL, dt);

        for (Account account : world.books.accounts()) {
            if (account.resource.kind == Resource.Kind.GAS) {
                networks.atmosphere.vent(roster, account.resource, dt);
            }
        }
        networks.atmosphere.flow(dt);
        runSystems(Stage.ATMOSPHERE, dt);

        networks.passages.move(roster.enabled(Mobility.class), seconds);
        runSystems(Stage.MOVEMENT, dt);

        if (world.lattice != null) {
            for (Port<?> port : roster.enabled(Port.class)) {
                port.trade(world.lattice, world.pace.shortest);
            }
        }
        runSystems(Stage.PORTS, dt);

        for (StatListener<?> listener : roster.enabled(StatListener.class)) {
            tell(listener);
        }
        runSystems(Stage.STATS, dt);
    }

    private void stepLattice(Duration dt) {
        if (world.lattice != null) {
            world.lattice.advance(roster, dt);
            return;
        }
        for (Class<? extends Behavior> type : List.of(Port.class, Sensor.class, InputDriver.class)) {
            if (!roster.enabled(type).isEmpty()) {
                throw new IllegalStateException(
                        roster.enabled(type).get(0) + " needs a lattice; give the world one with attach");
            }
        }
    }

    private void carry(Resource<?> resource, Duration dt) {
        if (resource.kind == Resource.Kind.AIR || resource.kind == Resource.Kind.PASSAGE) {
            return;
        }
        if (resource.kind != Resource.Kind.COMMODITY) {
            (resource.kind == Resource.Kind.HEAT ? networks.thermal : networks.atmosphere).draw(roster, resource, dt);
        }
        networks.commodity(resource).carry(dt);
    }

    private static <V> void tell(StatListener<V> listener) {
        Behavior behavior = (Behavior) listener;
        double value = behavior.entity().read(listener.stat());
        if (!Double.isNaN(value) && value != behavior.heard) {
            behavior.heard = value;
            listener.statChanged(listener.stat().value(value));
        }
    }

    private void runSystems(Stage stage, Duration dt) {
        for (Entry entry : systems.values()) {
            if (entry.stage == stage) {
                entry.system.run(world, dt);
            }
        }
    }
}
