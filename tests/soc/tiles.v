// Every kind of cell that ties others to it when it is placed.
module tiles (
    input wire aclk,
    input wire [31:0] x,
    output reg [127:0] y
);
  reg [5:0] shallow[0:31];
  reg [5:0] deep[0:63];
  reg [4:0] single[0:63];
  (* ram_style = "distributed" *) reg [1:0] dual[0:127];
  (* ram_style = "distributed" *) reg [0:0] deepest[0:255];
  (* ram_style = "block" *) reg [15:0] half[0:1023];
  (* ram_style = "block" *) reg [31:0] whole[0:1023];
  reg [31:0] line;
  reg [15:0] from_half;
  reg [31:0] from_whole;
  reg [39:0] sum;
  wire [1:0] sevens;
  wire eight;

  MUXF7 low (.I0(^x[5:0]), .I1(|x[8:6]), .S(x[9]), .O(sevens[0]));
  MUXF7 high (.I0(^x[15:10]), .I1(&x[18:16]), .S(x[9]), .O(sevens[1]));
  MUXF8 both (.I0(sevens[0]), .I1(sevens[1]), .S(x[19]), .O(eight));

  always @(posedge aclk) begin
    if (x[31]) begin
      shallow[x[4:0]] <= x[17:12];
      deep[x[5:0]] <= x[21:16];
      single[x[5:0]] <= x[16:12];
      dual[x[6:0]] <= x[13:12];
      deepest[x[7:0]] <= x[12];
      half[x[9:0]] <= x[25:10];
      whole[x[9:0]] <= x;
    end
    if (x[30]) line <= {line, x[0]};
    if (x[29]) sum[19:0] <= sum[19:0] + x[19:0];
    sum[39:20] <= sum[39:20] - x[29:10];
    from_half <= half[x[19:10]];
    from_whole <= whole[x[29:20]];
    y <= {
      sum, from_whole, from_half, eight, line[x[4:0]], deepest[x[7:0]], dual[x[14:8]], dual[x[6:0]],
      single[x[5:0]], deep[x[11:6]], shallow[x[10:6]]
    };
  end
endmodule
