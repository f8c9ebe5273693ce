namespace Antmicro.Renode.Peripherals.Sha3soc
{
    using System;
    using System.Collections.Generic;
    using System.IO;
    using System.Runtime.InteropServices;
    using Antmicro.Renode.Core;
    using Antmicro.Renode.Peripherals.Bus;
    using Antmicro.Renode.Peripherals.CPU;
    using Antmicro.Renode.Peripherals.IRQControllers;

    // The CPUs together, as the rest of the board sees them.
    //
    // They take turns on one thread, so every run is the same. The one that is behind goes next,
    // and the machine's clock keeps to it. A CPU that sleeps takes no turns and limits none.
    public class MpCore : IPeripheral
    {
        public MpCore(IMachine machine)
        {
            this.machine = machine;
        }

        public List<CortexA9> Cpus { get; } = new List<CortexA9>();

        public bool Traced { get; set; }

        // For the CPU whose turn it is.
        public ulong Now => machine.ClockSource.CurrentValue.Ticks + (running?.Lead ?? 0);

        public void Reset() { }

        public void StartModel()
        {
            Cpus.Sort((a, b) => a.MultiprocessingId.CompareTo(b.MultiprocessingId));
            Cpus.ForEach(cpu => cpu.StartModel(Traced));
            running = Cpus[0];
        }

        // For a peripheral whose own model does not call `Access`.
        public void ChargeFor(IBusPeripheral peripheral, Device device)
        {
            uint Charge(uint value, long offset)
            {
                Access(device, offset, false, value);
                return value;
            }
            machine.SystemBus.SetHookAfterPeripheralRead<uint>(peripheral, Charge);
            machine.SystemBus.SetHookBeforePeripheralWrite<uint>(peripheral, Charge);
        }

        public void ChargeForPrivateTimers()
        {
            foreach(var timer in machine.GetPeripheralsOfType<Timers.ARM_PrivateTimer>())
            {
                ChargeFor(timer, Device.Private);
            }
        }

        // The Zynq's GIC keeps five bits of a priority and Renode's eight. FreeRTOS counts them.
        public void NarrowPriorities(ARM_GenericInterruptController gic) =>
            machine.SystemBus.SetHookBeforePeripheralWrite<byte>(
                gic, (priority, _) => (byte)(priority & 0xF8), new Core.Range(0x400, 96));

        public void Access(Device device, long offset, bool writes, uint value) =>
            running.Access(device, offset, writes, value);

        public void DmaStarted(bool coherent) => renode_dma_started(coherent);

        public void AcpWrote(uint address, int count) => renode_acp_wrote(address, count);

        public byte[] Trace()
        {
            renode_flush_trace();
            return File.ReadAllBytes("trace");
        }

        // It starts at address 0. It cannot be reset again, which only hot-plugging would do.
        public void ReleaseSecond()
        {
            if(Cpus.Count > 1)
            {
                released = true;
                EndTurn();
            }
        }

        public void EndTurn() => running?.RequestReturn();

        public void SyncTime()
        {
            if(Cpus[0].OnPossessedThread)
            {
                running.CatchUp();
                Cpus[0].Report(TakeCycles());
            }
        }

        // One turn. `limit` is the time to Renode's next event, and `cycles` the time that passed.
        public ExecutionResult Run(ulong limit, out ulong cycles)
        {
            // Not sooner, or a CPU would start from before the moment at which it was woken.
            Cpus[^1].InReset &= !released;
            Cpus.ForEach(cpu => cpu.WakeIfInterrupted());

            var (first, last) = (Cpus[0], Cpus[^1]);
            var both = first != last && first.Awake && last.Awake;
            running = last.Awake && (!first.Awake || last.Lead < first.Lead) ? last : first;
            var lead = both ? Math.Min(limit, Math.Max(first.Lead, last.Lead) + MostLead) : limit;

            allowed = limit;
            var result = running.Awake && running.Lead < lead ? running.Run(lead) : ExecutionResult.Ok;
            cycles = TakeCycles();
            allowed = 0;
            if(result == ExecutionResult.Aborted)
            {
                return result;
            }
            // Renode skips to its next event then, so a CPU must not be left that could run.
            Cpus.ForEach(cpu => cpu.WakeIfInterrupted());
            var idle = cycles == 0 && !first.Awake && !last.Awake;
            return idle ? ExecutionResult.WaitingForInterrupt : ExecutionResult.Ok;
        }

        // As far as every CPU that is awake has come.
        private ulong TakeCycles()
        {
            var (first, last) = (Cpus[0], Cpus[^1]);
            var cycles = Math.Min(allowed, (first.Awake, last.Awake) switch
            {
                (true, true) => Math.Min(first.Lead, last.Lead),
                (true, false) => first.Lead,
                (false, true) => last.Lead,
                _ => Math.Max(first.Lead, last.Lead),
            });
            allowed -= cycles;
            foreach(var cpu in Cpus)
            {
                cpu.Pass(cycles);
            }
            return cycles;
        }

        // Cycles by which one CPU may get ahead of the other: well under a system call that hashes.
        private const ulong MostLead = 1000;

        private const string Library = "./model.so";

        [DllImport(Library)] private static extern void renode_dma_started(bool coherent);
        [DllImport(Library)] private static extern void renode_acp_wrote(uint address, int count);
        [DllImport(Library)] private static extern void renode_flush_trace();

        private readonly IMachine machine;
        private CortexA9 running;
        private ulong allowed;  // How much further the machine's clock can go in this turn.
        private bool released;
    }
}
