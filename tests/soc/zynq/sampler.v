// One of each kind of cell that the cores use, on the pins of GP0. It routes in seconds.
module sampler;
  wire [3:0] clocks;
  wire clk;
  wire [31:0] word;
  reg [31:0] x = 0;
  reg [15:0] sum = 16'h8001;
  reg [15:0] results = 0;
  reg [31:0] looked_up;

  (* keep *) PS7 processing_system (
      .FCLKCLK     (clocks),
      .MAXIGP0WDATA(word),
      .MAXIGP0RDATA({results, sum}),
      .EMIOGPIOI   ({32'd0, looked_up})
  );
  BUFG buffer (
      .I(clocks[0]),
      .O(clk)
  );

  reg [4:0] shallow[0:31];
  reg [2:0] deep[0:63];
  reg [3:0] blank[0:31];
  reg [1:0] single[0:63];
  (* rom_style = "block" *) reg [31:0] constants[0:511];
  wire picked;
  integer i;

  initial begin
    for (i = 0; i < 32; i = i + 1) shallow[i] = 7 * i + 3;
    for (i = 0; i < 64; i = i + 1) deep[i] = i * i / 5;
    for (i = 0; i < 32; i = i + 1) blank[i] = 0;
    for (i = 0; i < 64; i = i + 1) single[i] = i / 3;
    for (i = 0; i < 512; i = i + 1) constants[i] = i * 32'h9E37_79B9;
  end

  MUXF7 wide (
      .I0(^x[5:0]),
      .I1(|x[8:6]),
      .S (x[9]),
      .O (picked)
  );

  always @(posedge clk) begin
    x <= word;
    if (&x[31:28]) sum <= 16'h00FF;
    else if (x[27]) sum <= sum + x[15:0];
    if (&x[26:24]) begin
      shallow[x[4:0]] <= x[16:12];
      deep[x[5:0]] <= x[19:17];
      blank[x[4:0]] <= x[23:20];
      single[x[5:0]] <= x[13:12];
    end
    results <= {x[7:0] < x[15:8], picked, single[x[5:0]], blank[x[10:6]], deep[x[11:6]], shallow[x[10:6]]};
    looked_up <= constants[x[8:0]];
  end
endmodule
