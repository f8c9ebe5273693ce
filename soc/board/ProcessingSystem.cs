// The parts of the Zynq's processing system where Renode's own models differ from a ZedBoard.
namespace Antmicro.Renode.Peripherals.Sha3soc
{
    using System;
    using System.Collections.Generic;
    using Antmicro.Renode.Core;
    using Antmicro.Renode.Peripherals.Bus;
    using Antmicro.Renode.Peripherals.CPU;
    using Antmicro.Renode.Peripherals.IRQControllers;
    using Antmicro.Renode.Peripherals.Miscellaneous;
    using Antmicro.Renode.Peripherals.Timers;

    // The clocks as a ZedBoard's boot loader leaves them, from its 33.3 MHz crystal, and the
    // second CPU's reset.
    public class SystemControl : Zynq7000_SystemLevelControlRegisters
    {
        public SystemControl(IMachine machine, BaseCPU cpu0, MpCore cpus) : base(machine, cpu0)
        {
            this.cpus = cpus;
        }

        public uint FabricDivisor0 { get; set; }

        public uint FabricDivisor1 { get; set; }

        public override uint ReadDoubleWord(long offset) => offset switch
        {
            0x100 => 0x00028008,  // ARM PLL: times 40
            0x108 => 0x0001E008,  // I/O PLL: times 30
            0x120 => 0x1F000200,  // CPU: ARM PLL / 2, 667 MHz
            0x154 => 0x00001402,  // UARTs: I/O PLL / 20, UART1 alone
            0x170 => FabricDivisor1 << 20 | FabricDivisor0 << 8,  // fabric: from the I/O PLL
            _ => base.ReadDoubleWord(offset),
        };

        public override void WriteDoubleWord(long offset, uint value)
        {
            const uint lockStatus = 0x00C, cpuResets = 0x244, secondHeld = 0x22;
            base.WriteDoubleWord(offset, value);
            if(offset == cpuResets && (value & secondHeld) == 0 && ReadDoubleWord(lockStatus) == 0)
            {
                cpus.ReleaseSecond();
            }
        }

        private readonly MpCore cpus;
    }

    // Renode's global timer reads its prescaler back one too high.
    public class GlobalTimer : ARM_GlobalTimer
    {
        public GlobalTimer(IMachine machine, ulong frequency,
            IARMCPUsConnectionsProvider irqController) : base(machine, frequency, irqController) { }

        public override uint ReadDoubleWord(long offset)
        {
            const uint prescaler = 0xFF00, one = 0x0100;
            var value = base.ReadDoubleWord(offset);
            return offset == (long)Registers.Control
                ? value & ~prescaler | (value - one) & prescaler
                : value;
        }
    }

    // The PL310's registers, with no data behind them: settings read back, and maintenance is over
    // when its write is. The CPU's model knows which lines it concerns, and how long that takes.
    public class L2Controller : IDoubleWordPeripheral
    {
        public L2Controller(MpCore cpus)
        {
            this.cpus = cpus;
            Reset();
        }

        public event Action<uint> LineCleaned;

        public event Action<uint> LineInvalidated;

        public void Reset()
        {
            registers.Clear();
            registers[0x000] = 0x410000C8;  // ID: r3p2
            registers[0x104] = 0x02060000;  // auxiliary control: 8 ways of 64 KiB
        }

        public uint ReadDoubleWord(long offset)
        {
            cpus.Access(Device.L2, offset, false, 0);
            return registers.GetValueOrDefault(offset);
        }

        public void WriteDoubleWord(long offset, uint value)
        {
            cpus.Access(Device.L2, offset, true, value);
            var isMaintenance = offset >= 0x700 && offset < 0x800;
            if(!isMaintenance)
            {
                registers[offset] = value;
            }
            if(offset == CleanLine || offset == CleanAndInvalidateLine)
            {
                LineCleaned?.Invoke(value);
            }
            if(offset == InvalidateLine || offset == CleanAndInvalidateLine)
            {
                LineInvalidated?.Invoke(value);
            }
        }

        private const long InvalidateLine = 0x770, CleanLine = 0x7B0, CleanAndInvalidateLine = 0x7F0;

        private readonly Dictionary<long, uint> registers = new Dictionary<long, uint>();
        private readonly MpCore cpus;
    }
}
