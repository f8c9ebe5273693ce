namespace Antmicro.Renode.Peripherals.Sha3soc
{
    using System;
    using System.IO;
    using System.Reflection;
    using System.Runtime.InteropServices;
    using Antmicro.Renode.Core;
    using Antmicro.Renode.Peripherals.CPU;
    using Antmicro.Renode.Peripherals.IRQControllers;

    public enum Device { Private, Peripheral, L2, Fabric }  // As in model/cpu.h.

    // Renode's CPU, on the clock of the model in model/. Renode gives its CPUs time as a number of
    // instructions to run. The first takes them for cycles, and has MpCore spend them on all CPUs.
    public class CortexA9 : ARMv7A
    {
        public CortexA9(IMachine machine, string cpuType, MpCore mpCore,
            ARM_GenericInterruptController genericInterruptController, uint cpuId = 0)
            : base(machine, cpuType, cpuId, genericInterruptController)
        {
            this.mpCore = mpCore;
            InReset = !IsFirst;
            mpCore.Cpus.Add(this);
        }

        // Cycles by which it is ahead of the machine's clock.
        public ulong Lead => clock - reported;

        public bool InReset { get; set; }

        public bool Awake => !asleep && !InReset;

        public void StartModel(bool traced)
        {
            SetHookAtBlockBegin((_, _) => { });  // Or Renode would turn the model's hook off.
            var tlib = typeof(TranslationCPU)
                .GetField("libraryFile", BindingFlags.Instance | BindingFlags.NonPublic);
            renode_attach(MultiprocessingId, (string)tlib.GetValue(this),
                File.ReadAllBytes("assumptions"), traced && IsFirst ? "trace" : null);
            SetBroadcastDirty(false);  // The model finds the code that another CPU has changed.
            // A spinlock waits just as long this way, and Renode's SEV is slow.
            WfeAndSevAsNop = mpCore.Cpus.Count > 1;
            if(!IsFirst)
            {
                TimeHandle.Dispose();
                PC = 0;
            }
        }

        public void Access(Device device, long offset, bool writes, uint value) =>
            clock = renode_access(MultiprocessingId, device, (uint)offset, writes, value);

        public void CatchUp() => clock = renode_now(MultiprocessingId);

        // The machine's clock has moved on. What goes beyond the lead was sleep.
        public void Pass(ulong cycles) => reported += Math.Min(cycles, Lead);

        public void WakeIfInterrupted() => asleep &= !irq && !fiq;

        // Runs until it has that lead, or something has happened that concerns the machine.
        public ExecutionResult Run(ulong lead)
        {
            renode_run_until(MultiprocessingId, reported + lead);
            var result = base.ExecuteInstructions(int.MaxValue, out var instructions);
            clock = renode_pause(MultiprocessingId);
            // Renode stops at every WFI, even with an interrupt pending. Only a second run tells.
            asleep = result == ExecutionResult.WaitingForInterrupt && instructions == 0;
            return result;
        }

        public byte[] Profile()
        {
            var costs = cpu_profile(renode_cpu(MultiprocessingId), out var length);
            var bytes = new byte[length];
            if(length > 0)
            {
                Marshal.Copy(costs, bytes, 0, bytes.Length);
            }
            return bytes;
        }

        public void Report(ulong cycles) => ReportProgress(cycles);

        public override void SyncTime() => mpCore.SyncTime();

        public override ExecutionResult ExecuteInstructions(ulong limit, out ulong cycles) =>
            mpCore.Run(limit, out cycles);

        public override void OnGPIO(int number, bool value)
        {
            base.OnGPIO(number, value);
            (number == 0 ? ref irq : ref fiq) = value;
            if(value && asleep)
            {
                mpCore.EndTurn();
            }
        }

        // Only the first has a thread.
        protected override void OnResume()
        {
            if(IsFirst)
            {
                base.OnResume();
            }
        }

        private bool IsFirst => MultiprocessingId == 0;

        private const string Library = "./model.so";

        [DllImport(Library)]
        private static extern void renode_attach(uint cpu, string tlib, byte[] table, string trace);
        [DllImport(Library)] private static extern void renode_run_until(uint cpu, ulong cycle);
        [DllImport(Library)] private static extern ulong renode_pause(uint cpu);
        [DllImport(Library)] private static extern ulong renode_now(uint cpu);
        [DllImport(Library)]
        private static extern ulong renode_access(uint cpu, Device device, uint offset, bool writes,
            uint value);
        [DllImport(Library)] private static extern IntPtr renode_cpu(uint cpu);
        [DllImport(Library)] private static extern IntPtr cpu_profile(IntPtr cpu, out ulong bytes);

        private readonly MpCore mpCore;
        private bool asleep, irq, fiq;

        // On the model's clock, which leaves out sleep: its time, and what Renode has been told.
        private ulong clock, reported;
    }
}
