namespace Antmicro.Renode.Peripherals.Sha3soc
{
    using System;
    using System.Runtime.InteropServices;
    using Antmicro.Renode.Core;
    using Antmicro.Renode.Peripherals.Bus;
    using Antmicro.Renode.Peripherals.Memory;
    using Antmicro.Renode.Peripherals.Timers;
    using Antmicro.Renode.Time;

    // The programmable logic: keeps the Verilated SoC of fabric.cpp in step with the CPU.
    public class Fabric : IDoubleWordPeripheral, IKnownSize
    {
        public Fabric(IMachine machine, MpCore cpus, MappedMemory ddr, uint periodNs,
            uint readLatency)
        {
            this.machine = machine;
            this.periodNs = periodNs;
            this.readLatency = readLatency;
            this.cpus = cpus;
            readMemory = (uint address, bool coherent, ref ulong word) =>
            {
                if(address >= ddr.Size)
                {
                    return false;
                }
                // After its first burst, the DMA asks far enough ahead to hide the latency.
                if(written)
                {
                    cpus.DmaStarted(coherent);
                    written = false;
                }
                word = coherent || Caches == null
                    ? ddr.ReadQuadWord(address)
                    : Caches.ReadBehind(address);
                return true;
            };
            writeMemory = (address, coherent, source, count) =>
            {
                var bytes = new byte[count];
                Marshal.Copy(source, bytes, 0, count);
                if(coherent)
                {
                    cpus.AcpWrote(address, count);
                }
                if(coherent || Caches == null)
                {
                    ddr.WriteBytes(address, bytes);
                }
                else
                {
                    Caches.WriteBehind(address, bytes);
                }
            };
            alarm = new LimitTimer(machine.ClockSource, TimeInterval.TicksPerSecond, this, "alarm",
                workMode: WorkMode.OneShot, eventEnabled: true, autoUpdate: true);
            alarm.LimitReached += () => SettleAt(Now);
            Reset();
        }

        public GPIO IRQ { get; } = new GPIO();

        public long Size => 0x10000;

        // If set, a burst that is not coherent goes past the caches.
        public DirtyCaches Caches { get; set; }

        public void Reset()
        {
            fabric_power_on(readMemory, readLatency, writeMemory);
            SettleAt(Now);
        }

        public uint ReadDoubleWord(long offset)
        {
            BeginAccess();
            var value = fabric_read((uint)offset);
            cpus.Access(Device.Fabric, offset, false, value);
            SettleAt(cpus.Now);
            return value;
        }

        public void WriteDoubleWord(long offset, uint value)
        {
            BeginAccess();
            fabric_write((uint)offset, value);
            written = true;
            cpus.Access(Device.Fabric, offset, true, value);
            SettleAt(cpus.Now);
        }

        // A cycle of the CPU takes 1.5 ns; see zynq.repl for the time base.
        private ulong ToFabric(ulong cpuCycles) => cpuCycles * 3 / (2 * periodNs);

        private ulong ToCpu(ulong fabricCycles) => (fabricCycles * 2 * periodNs + 2) / 3;

        private ulong Now => machine.ClockSource.CurrentValue.Ticks;

        private void BeginAccess()
        {
            cpus.SyncTime();
            fabric_run_to(ToFabric(cpus.Now));
        }

        private void SettleAt(ulong cpuCycle)
        {
            fabric_run_to(ToFabric(cpuCycle));
            IRQ.Set(fabric_irq());
            var next = fabric_look_ahead();
            if(next != ulong.MaxValue)
            {
                alarm.Limit = ToCpu(next) - Now;
                alarm.Enabled = true;
            }
            else if(alarm.Enabled)
            {
                alarm.Enabled = false;
            }
        }

        private delegate bool ReadMemory(uint address, bool coherent, ref ulong word);

        private delegate void WriteMemory(uint address, bool coherent, IntPtr bytes, int count);

        private const string Library = "./fabric.so";

        [DllImport(Library)]
        private static extern void fabric_power_on(ReadMemory read, uint latency, WriteMemory write);
        [DllImport(Library)] private static extern void fabric_run_to(ulong cycle);
        [DllImport(Library)] private static extern uint fabric_read(uint offset);
        [DllImport(Library)] private static extern void fabric_write(uint offset, uint value);
        [DllImport(Library)] private static extern bool fabric_irq();
        [DllImport(Library)] private static extern ulong fabric_look_ahead();

        private readonly IMachine machine;
        private readonly MpCore cpus;
        private readonly LimitTimer alarm;
        private readonly ReadMemory readMemory;  // Fields, so that they outlive the native call.
        private readonly WriteMemory writeMemory;
        private readonly uint periodNs, readLatency;
        private bool written;  // A register, since the DMA last reached memory.
    }
}
