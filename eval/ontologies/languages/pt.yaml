# Model-written for measuring. No rule, list or setting was chosen on it.
language: pt
slots:
  assunto: [segunda via, cancelamento, reclamação, falar com atendente, negociar dívida]
  pagamento: [boleto, pix, cartão de débito, dinheiro]
  plano: [pré-pago, pós-pago, controle]
  exame: [hemograma, raio-x, ultrassom, ressonância magnética]
  imóvel: [apartamento, casa, terreno, sala comercial]
  turno: [manhã, tarde, noite]
  lanche: [hambúrguer, cachorro-quente, pastel, coxinha, batata frita]
  escolaridade: [ensino fundamental, ensino médio, graduação, mestrado]
  estado civil: [solteiro, casado, divorciado, viúvo]
  serviço automotivo: [troca de óleo, alinhamento, revisão, lavagem]
  assento: [janela, corredor, meio]
  temperatura: [gelado, morno, quente]
